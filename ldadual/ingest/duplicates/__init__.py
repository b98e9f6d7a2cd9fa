"""Count each paper once.

Records that share an id are *copies*: `copies` finds them, and `fusion` makes one record of them.
Others stay records, and share a work: `candidates` finds the pairs worth a look, `likeness` judges
each, and `works` joins them. `alignment` pairs the authors in both cases.
"""
