<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE dblp SYSTEM "dblp.dtd">
<dblp>
<!-- Made by generate.py. Every person, title and venue here is invented. -->
<article key="invented/001">
<author>Wei Chen</author>
<author>Osric Pellam</author>
<title>A study of benchmarks for incremental query plans.</title>
<year>2008</year>
<journal>J. Data Engines</journal>
</article>
<article key="invented/002">
<author>Osric Pellam</author>
<author>Wei Chen</author>
<title>A study of caching for efficient join queries.</title>
<year>2008</year>
<journal>J. Data Engines</journal>
</article>
<article key="invented/003">
<author>Priya Ramavath</author>
<author>Jun Li</author>
<author>Elke Dornhaus</author>
<title>A study of indexing for incremental commit protocols.</title>
<year>2008</year>
<journal>J. Data Engines</journal>
</article>
<article key="invented/004">
<author>Qiao Xiaolun</author>
<author>Mei Tanabara</author>
<author>Greta Lindqvar</author>
<author>Teodor Valmark</author>
<title>Adaptive video stabilization with pyramids.</title>
<year>2008</year>
<journal>Trans. Machine Sight</journal>
</article>
<inproceedings key="invented/005">
<author>Greta Lindqvar</author>
<author>T. Valmark</author>
<title>Attention for video stabilization and pose estimation.</title>
<year>2008</year>
<booktitle>SCENE</booktitle>
</inproceedings>
<inproceedings key="invented/006">
<author>Chidi Okoronta</author>
<author>David Miller</author>
<title>Fast binding sites with hidden Markov models.</title>
<year>2008</year>
<booktitle>BIOSEQ</booktitle>
</inproceedings>
<inproceedings key="invented/007">
<author>David Miller</author>
<author>Valeria Pozzani</author>
<author>Henrike Zaalberg</author>
<title>From binding sites to protein structures by alignment.</title>
<year>2008</year>
<booktitle>BIOSEQ</booktitle>
</inproceedings>
<article key="invented/008">
<author>Dara Pellicott</author>
<author>David Miller</author>
<author>Anselm Quoirin</author>
<title>From concurrent programs to pointer analysis by abstract interpretation.</title>
<year>2008</year>
<journal>J. Program Proof</journal>
</article>
<inproceedings key="invented/009">
<author>Amara Diallou</author>
<author>Wei Chen</author>
<author>J&ouml;rg M&uuml;hlenau</author>
<title>From image retrieval to image segmentation by contrastive learning.</title>
<year>2008</year>
<booktitle>PIXEL</booktitle>
</inproceedings>
<article key="invented/010">
<author>Osric Pellam</author>
<author>Marit Haldovik</author>
<title>From join queries to query optimizers by cost models.</title>
<year>2008</year>
<journal>J. Data Engines</journal>
</article>
<article key="invented/011">
<author>Bashir Qadrani</author>
<author>O. Lindevall</author>
<title>From model checking to reactive synthesis by solvers.</title>
<year>2008</year>
<journal>J. Program Proof</journal>
</article>
<article key="invented/012">
<author>Niels Vanderhoop</author>
<author>Ana Silva</author>
<author>Kwame Boatemi</author>
<title>From packet loss to transport protocols by queueing models.</title>
<year>2008</year>
<journal>Wireless Syst. Lett.</journal>
</article>
<article key="invented/013">
<author>Elke Dornhaus</author>
<author>Priya Ramavath</author>
<author>Jun Li</author>
<author>Robert Kessandry</author>
<title>From transaction schedulers to snapshot isolation by partitioning.</title>
<year>2008</year>
<journal>J. Data Engines</journal>
</article>
<article key="invented/014">
<author>Jun Li</author>
<author>Dara M. Pellicott</author>
<author>Katherine Ormsgill</author>
<title>On contact forces in the presence of tactile fingers.</title>
<year>2008</year>
<journal>Robot Motion Rev.</journal>
</article>
<inproceedings key="invented/015">
<author>Bashir Qadrani</author>
<author>O. Lindevall</author>
<author>Leonie Marchetaud</author>
<title>On model checking in the presence of symbolic traces.</title>
<year>2008</year>
<booktitle>LAMBDA</booktitle>
</inproceedings>
<inproceedings key="invented/016">
<author>Mina Rostampur</author>
<author>Tessa Valmark</author>
<author>Joaquim Tavarel</author>
<author>In&eacute;s Carvajo</author>
<title>On regulatory genes in the presence of gene expression.</title>
<year>2008</year>
<booktitle>BIOSEQ</booktitle>
</inproceedings>
<inproceedings key="invented/017">
<author>T. Valmark</author>
<author>Mina Rostampur</author>
<author>Joaquim Tavarel</author>
<author>In&eacute;s Carvajo Beltr&uacute;n</author>
<title>On regulatory genes in the presence of sequencing reads.</title>
<year>2008</year>
<booktitle>BIOSEQ</booktitle>
</inproceedings>
<inproceedings key="invented/018">
<author>Oskar Lindevall</author>
<author>Bashir Qadrani</author>
<author>Leonie Marchetaud</author>
<title>On symbolic traces in the presence of timed automata.</title>
<year>2008</year>
<booktitle>LAMBDA</booktitle>
</inproceedings>
<inproceedings key="invented/019">
<author>Osric Pellam</author>
<author>Wei Chen</author>
<author>M. Haldovik</author>
<title>Practical join queries with caching.</title>
<year>2008</year>
<booktitle>STORE</booktitle>
</inproceedings>
<inproceedings key="invented/020">
<author>Greta Lindqvar</author>
<author>Xiaolun Qiao</author>
<author>Mei Tanabara</author>
<author>Teodor Valmark</author>
<title>Practical video tracking with augmentation.</title>
<year>2008</year>
<booktitle>SCENE</booktitle>
</inproceedings>
<inproceedings key="invented/021">
<author>Farid Mansouran</author>
<author>Wei Chen</author>
<author>Ingrid Solvberg</author>
<title>Robust spectrum sharing with measurements.</title>
<year>2008</year>
<booktitle>PACKET</booktitle>
</inproceedings>
<article key="invented/022">
<author>Jun Li</author>
<author>Elke Dornhaus</author>
<author>Robert Kessandry</author>
<title>Scalable replicated logs with caching.</title>
<year>2008</year>
<journal>J. Data Engines</journal>
</article>
<inproceedings key="invented/023">
<author>O. Lindevall</author>
<author>Bashir Qadrani</author>
<title>Towards approximate liveness properties: semantics meets reactive synthesis.</title>
<year>2008</year>
<booktitle>LAMBDA</booktitle>
</inproceedings>
<inproceedings key="invented/024">
<author>Dara F. Pellicott</author>
<author>David Miller</author>
<title>Towards efficient concurrent programs: invariants meets program proofs.</title>
<year>2008</year>
<booktitle>VERIFY</booktitle>
</inproceedings>
<inproceedings key="invented/025">
<author>Dara F. Pellicott</author>
<author>David Miller</author>
<author>Anselm Quoirin</author>
<title>Towards practical separation logic: type systems meets concurrent programs.</title>
<year>2008</year>
<booktitle>VERIFY</booktitle>
</inproceedings>
<article key="invented/026">
<author>Niels Vanderhoop</author>
<author>Ana Silva</author>
<author>Kwame Boatemi</author>
<title>Towards robust internet traffic: power control meets congestion control.</title>
<year>2008</year>
<journal>Wireless Syst. Lett.</journal>
</article>
<inproceedings key="invented/027">
<author>Niels Vanderhoop</author>
<author>Ana Silva</author>
<author>Kwame Boatemi</author>
<title>Towards robust transport protocols: measurements meets internet traffic.</title>
<year>2008</year>
<booktitle>MESHNET</booktitle>
</inproceedings>
<inproceedings key="invented/028">
<author>Niels Vanderhoop</author>
<author>Ana Silva</author>
<title>Towards scalable congestion control: feedback meets transport protocols.</title>
<year>2008</year>
<booktitle>PACKET</booktitle>
</inproceedings>
<article key="invented/029">
<author>Mina Rostampur</author>
<author>Joaquim Tavarel</author>
<author>Ana Silva</author>
<author>In&eacute;s Carvajo Beltr&uacute;n</author>
<title>Towards scalable regulatory genes: likelihoods meets genome assembly.</title>
<year>2008</year>
<journal>Comput. Genome Res.</journal>
</article>
<article key="invented/030">
<author>Dara M. Pellicott</author>
<title>A study of Kalman filters for fast contact forces.</title>
<year>2009</year>
<journal>Robot Motion Rev.</journal>
</article>
<article key="invented/031">
<author>Wei Chen</author>
<author>Farid Mansouran</author>
<title>A study of coding for incremental sensor lifetime.</title>
<year>2009</year>
<journal>Wireless Syst. Lett.</journal>
</article>
<article key="invented/032">
<author>Ana Silva</author>
<author>Kwame Boatemi</author>
<title>A study of feedback for efficient packet loss.</title>
<year>2009</year>
<journal>Wireless Syst. Lett.</journal>
</article>
<inproceedings key="invented/033">
<author>Priya Ramavath</author>
<author>Jun Li</author>
<title>A study of indexing for incremental snapshot isolation.</title>
<year>2009</year>
<booktitle>STORE</booktitle>
</inproceedings>
<inproceedings key="invented/034">
<author>Wei Chen</author>
<author>Amara Diallou</author>
<author>J&ouml;rg M&uuml;hlenau</author>
<title>Efficient image segmentation with convolutions.</title>
<year>2009</year>
<booktitle>SCENE</booktitle>
</inproceedings>
<article key="invented/035">
<author>Bashir Qadrani</author>
<author>Camila Urrutegui</author>
<author>Leonie Marchetaud</author>
<title>Efficient liveness properties with type systems.</title>
<year>2009</year>
<journal>J. Program Proof</journal>
</article>
<article key="invented/036">
<author>Greta Lindqvar</author>
<author>Xiaolun Qiao</author>
<author>Mei Tanabara</author>
<author>T. Valmark</author>
<title>From camera motion to pose estimation by contrastive learning.</title>
<year>2009</year>
<journal>Trans. Machine Sight</journal>
</article>
<inproceedings key="invented/037">
<author>Amara Diallou</author>
<author>Xiaolun Qiao</author>
<author>J&ouml;rg M&uuml;hlenau</author>
<title>From image retrieval to object detection by contrastive learning.</title>
<year>2009</year>
<booktitle>PIXEL</booktitle>
</inproceedings>
<article key="invented/038">
<author>Farid Mansouran</author>
<author>Wei Chen</author>
<author>Niels Vanderhoop</author>
<title>From mesh routing to wireless sensors by power control.</title>
<year>2009</year>
<journal>Wireless Syst. Lett.</journal>
</article>
<article key="invented/039">
<author>Dara M. Pellicott</author>
<author>Jun Li</author>
<title>From robot grasping to robot arms by impedance.</title>
<year>2009</year>
<journal>Robot Motion Rev.</journal>
</article>
<inproceedings key="invented/040">
<author>Nadia Belkacir</author>
<author>Viktor Halmosi</author>
<author>&Eacute;mile Duvernois</author>
<title>Imitation for obstacle avoidance and drone swarms.</title>
<year>2009</year>
<booktitle>GRASP</booktitle>
</inproceedings>
<article key="invented/041">
<author>Jun Li</author>
<author>Dara M. Pellicott</author>
<author>Kate Ormsgill</author>
<title>Impedance for robot arms and soft grippers.</title>
<year>2009</year>
<journal>Robot Motion Rev.</journal>
</article>
<inproceedings key="invented/042">
<author>Camila Urrutegui</author>
<author>Oskar Lindevall</author>
<author>Bashir Qadrani</author>
<author>Leonie Marchetaud</author>
<title>Incremental reactive synthesis with abstract interpretation.</title>
<year>2009</year>
<booktitle>VERIFY</booktitle>
</inproceedings>
<inproceedings key="invented/043">
<author>Amara Diallou</author>
<author>Wei Chen</author>
<author>Joerg Muehlenau</author>
<title>On aerial images in the presence of object detection.</title>
<year>2009</year>
<booktitle>SCENE</booktitle>
</inproceedings>
<article key="invented/044">
<author>Niels Vanderhoop</author>
<author>Ana Silva</author>
<author>Kwame Boatemi</author>
<title>On congestion control in the presence of packet loss.</title>
<year>2009</year>
<journal>Wireless Syst. Lett.</journal>
</article>
<inproceedings key="invented/045">
<author>Tessa Valmark</author>
<author>Joaquim Tavarel</author>
<author>Mina Rostampur</author>
<author>In&eacute;s Carvajo Beltr&uacute;n</author>
<title>On regulatory genes in the presence of sequencing reads.</title>
<year>2009</year>
<booktitle>BIOSEQ</booktitle>
</inproceedings>
<inproceedings key="invented/046">
<author>Bashir Qadrani</author>
<author>Camila Urrutegui</author>
<author>Oskar Lindevall</author>
<title>On timed automata in the presence of temporal logic.</title>
<year>2009</year>
<booktitle>LAMBDA</booktitle>
</inproceedings>
<inproceedings key="invented/047">
<author>Matteo Scarlani</author>
<author>Dara Pellicott</author>
<author>David Miller</author>
<author>Anselm Quoirin</author>
<title>On verified compilers in the presence of memory safety.</title>
<year>2009</year>
<booktitle>LAMBDA</booktitle>
</inproceedings>
<inproceedings key="invented/048">
<author>Xiaolun Qiao</author>
<author>Mei Tanabara</author>
<author>Teodor Valmark</author>
<title>On video tracking in the presence of stereo depth.</title>
<year>2009</year>
<booktitle>SCENE</booktitle>
</inproceedings>
<inproceedings key="invented/049">
<author>Osric Pellam</author>
<author>Wei Chen</author>
<author>M. Haldovik</author>
<title>Partitioning for relational views and query optimizers.</title>
<year>2009</year>
<booktitle>STORE</booktitle>
</inproceedings>
<inproceedings key="invented/050">
<author>Dara M. Pellicott</author>
<author>Jun Li</author>
<author>Kate Ormsgill</author>
<title>Simulation for tactile fingers and robot arms.</title>
<year>2009</year>
<booktitle>GRASP</booktitle>
</inproceedings>
<inproceedings key="invented/051">
<author>Wei Chen</author>
<author>Farid Mansouran</author>
<author>Ingrid Solvberg</author>
<title>Towards incremental sensor lifetime: scheduling meets radio channels.</title>
<year>2009</year>
<booktitle>PACKET</booktitle>
</inproceedings>
<article key="invented/052">
<author>Camila Urrutegui</author>
<author>Oskar Lindevall</author>
<author>Bashir Qadrani</author>
<title>Towards practical model checking: rewriting meets symbolic traces.</title>
<year>2009</year>
<journal>J. Program Proof</journal>
</article>
<inproceedings key="invented/053">
<author>Osric Pellam</author>
<author>Wei Chen</author>
<author>Marit Haldovik</author>
<title>Towards practical query optimizers: cost models meets relational views.</title>
<year>2009</year>
<booktitle>QUERYCON</booktitle>
</inproceedings>
<inproceedings key="invented/054">
<author>Priya Ramavath</author>
<author>Jun Li</author>
<author>Elke Dornhaus</author>
<author>Marit Haldovik</author>
<author>Bob Kessandry</author>
<title>Towards robust commit protocols: benchmarks meets distributed transactions.</title>
<year>2009</year>
<booktitle>QUERYCON</booktitle>
</inproceedings>
<article key="invented/055">
<author>Bashir Qadrani</author>
<author>Leonie Marchetaud</author>
<title>Type systems for temporal logic and symbolic traces.</title>
<year>2009</year>
<journal>J. Program Proof</journal>
</article>
<article key="invented/056">
<author>Ifeoma Adekwe</author>
<author>Osric Pellam</author>
<author>M. Haldovik</author>
<title>A study of benchmarks for practical column stores.</title>
<year>2010</year>
<journal>J. Data Engines</journal>
</article>
<article key="invented/057">
<author>Dara Pellicott</author>
<author>Matteo Scarlani</author>
<author>David Miller</author>
<author>Anselm Quoirin</author>
<title>A study of invariants for incremental separation logic.</title>
<year>2010</year>
<journal>J. Program Proof</journal>
</article>
<inproceedings key="invented/058">
<author>David Miller</author>
<title>A study of invariants for scalable pointer analysis.</title>
<year>2010</year>
<booktitle>VERIFY</booktitle>
</inproceedings>
<article key="invented/059">
<author>Elke Dornhaus</author>
<author>Priya Ramavath</author>
<author>Marit Haldovik</author>
<author>Robert Kessandry</author>
<title>A study of partitioning for adaptive distributed transactions.</title>
<year>2010</year>
<journal>J. Data Engines</journal>
</article>
<inproceedings key="invented/060">
<author>Hana Soukalova</author>
<author>Elke Dornhaus</author>
<author>Priya Ramavath</author>
<title>A study of partitioning for fast snapshot isolation.</title>
<year>2010</year>
<booktitle>STORE</booktitle>
</inproceedings>
<article key="invented/061">
<author>Rosalind Achterley</author>
<author>Ana Silva</author>
<author>Niels Vanderhoop</author>
<title>A study of queueing models for adaptive internet traffic.</title>
<year>2010</year>
<journal>Wireless Syst. Lett.</journal>
</article>
<inproceedings key="invented/062">
<author>Ana Silva</author>
<author>Niels Vanderhoop</author>
<author>Kwame Boatemi</author>
<title>Adaptive network latency with measurements.</title>
<year>2010</year>
<booktitle>MESHNET</booktitle>
</inproceedings>
<article key="invented/063">
<author>David Miller</author>
<author>Valeria Pozzani</author>
<author>Henrike Zaalberg</author>
<title>Fast protein structures with likelihoods.</title>
<year>2010</year>
<journal>Comput. Genome Res.</journal>
</article>
<inproceedings key="invented/064">
<author>Niels Vanderhoop</author>
<author>Ana Silva</author>
<author>Kwame Boatemi</author>
<title>Fast router buffers with measurements.</title>
<year>2010</year>
<booktitle>MESHNET</booktitle>
</inproceedings>
<inproceedings key="invented/065">
<author>Ifeoma Adekwe</author>
<author>Osric Pellam</author>
<title>From cardinality estimates to column stores by cost models.</title>
<year>2010</year>
<booktitle>STORE</booktitle>
</inproceedings>
<article key="invented/066">
<author>Ifeoma Adekwe</author>
<author>Osric Pellam</author>
<title>From cardinality estimates to relational views by compression.</title>
<year>2010</year>
<journal>J. Data Engines</journal>
</article>
<article key="invented/067">
<author>Jun Li</author>
<author>Dara M. Pellicott</author>
<author>Katherine Ormsgill</author>
<title>From contact forces to soft grippers by imitation.</title>
<year>2010</year>
<journal>Robot Motion Rev.</journal>
</article>
<article key="invented/068">
<author>David Miller</author>
<author>H. Zaalberg</author>
<title>From protein structures to binding sites by likelihoods.</title>
<year>2010</year>
<journal>Comput. Genome Res.</journal>
</article>
<article key="invented/069">
<author>Ifeoma Adekwe</author>
<author>Wei Chen</author>
<author>Osric Pellam</author>
<author>Marit Haldovik</author>
<title>From query plans to relational views by compression.</title>
<year>2010</year>
<journal>J. Data Engines</journal>
</article>
<inproceedings key="invented/070">
<author>Camila Urrutegui</author>
<author>Bashir Qadrani</author>
<author>O. Lindevall</author>
<title>From reactive synthesis to temporal logic by rewriting.</title>
<year>2010</year>
<booktitle>VERIFY</booktitle>
</inproceedings>
<inproceedings key="invented/071">
<author>Wei Chen</author>
<author>Farid Mansouran</author>
<author>Ingrid Solvberg</author>
<title>From sensor lifetime to spectrum sharing by feedback.</title>
<year>2010</year>
<booktitle>MESHNET</booktitle>
</inproceedings>
<inproceedings key="invented/072">
<author>Rosalind Achterly</author>
<author>Ana Silva</author>
<author>Kwame Boatemi</author>
<title>Incremental transport protocols with power control.</title>
<year>2010</year>
<booktitle>PACKET</booktitle>
</inproceedings>
<inproceedings key="invented/073">
<author>Mina Rostampur</author>
<author>In&eacute;s Carvajo Beltr&uacute;n</author>
<title>On gene expression in the presence of regulatory genes.</title>
<year>2010</year>
<booktitle>BIOSEQ</booktitle>
</inproceedings>
<inproceedings key="invented/074">
<author>Dara F. Pellicott</author>
<author>Anselm Quoirin</author>
<title>Robust verified compilers with solvers.</title>
<year>2010</year>
<booktitle>LAMBDA</booktitle>
</inproceedings>
<article key="invented/075">
<author>Dara F. Pellicott</author>
<author>David Miller</author>
<author>Matteo Scarlani</author>
<title>Scalable program proofs with abstract interpretation.</title>
<year>2010</year>
<journal>J. Program Proof</journal>
</article>
<inproceedings key="invented/076">
<author>Elke Dornhaus</author>
<author>Hana Soukalova</author>
<author>Robert Kessandry</author>
<title>Scalable transaction schedulers with partitioning.</title>
<year>2010</year>
<booktitle>QUERYCON</booktitle>
</inproceedings>
<article key="invented/077">
<author>Hana Soukalova</author>
<author>Robert Kessandry</author>
<title>Towards incremental distributed transactions: cost models meets replicated logs.</title>
<year>2010</year>
<journal>J. Data Engines</journal>
</article>
<inproceedings key="invented/078">
<author>Wei Chen</author>
<author>J&ouml;rg M&uuml;hlenau</author>
<title>Towards incremental scene labelling: augmentation meets image segmentation.</title>
<year>2010</year>
<booktitle>PIXEL</booktitle>
</inproceedings>
<inproceedings key="invented/079">
<author>Dara M. Pellicott</author>
<author>Jun Li</author>
<author>Kate Ormsgill</author>
<title>Towards incremental tactile fingers: optimal control meets contact forces.</title>
<year>2010</year>
<booktitle>GRASP</booktitle>
</inproceedings>
<inproceedings key="invented/080">
<author>Wei Chen</author>
<author>Noor Halabiya</author>
<author>Amara Diallou</author>
<author>J&ouml;rg M&uuml;hlenau</author>
<title>Towards practical object detection: attention meets image retrieval.</title>
<year>2010</year>
<booktitle>SCENE</booktitle>
</inproceedings>
<inproceedings key="invented/081">
<author>Mei Tanabara</author>
<author>Greta Lindqvar</author>
<title>A study of contrastive learning for practical optical flow.</title>
<year>2011</year>
<booktitle>PIXEL</booktitle>
</inproceedings>
<inproceedings key="invented/082">
<author>Rosalind Achterly</author>
<author>Niels Vanderhoop</author>
<author>Kwame Boatemi</author>
<title>A study of power control for approximate transport protocols.</title>
<year>2011</year>
<booktitle>MESHNET</booktitle>
</inproceedings>
<inproceedings key="invented/083">
<author>Oskar Lindevall</author>
<author>Camila Urrutegui</author>
<author>Bashir Qadrani</author>
<author>Matteo Scarlani</author>
<author>Leonie Marchetaud</author>
<title>Abstract interpretation for symbolic traces and temporal logic.</title>
<year>2011</year>
<booktitle>LAMBDA</booktitle>
</inproceedings>
<inproceedings key="invented/084">
<author>Jun Li</author>
<author>Dara M. Pellicott</author>
<author>Sunniva Torgeby</author>
<author>Piet van der Aalsen</author>
<title>Efficient robot grasping with Kalman filters.</title>
<year>2011</year>
<booktitle>GRASP</booktitle>
</inproceedings>
<inproceedings key="invented/085">
<author>Wei Chen</author>
<author>Ifeoma Adekwe</author>
<title>From cardinality estimates to join queries by indexing.</title>
<year>2011</year>
<booktitle>STORE</booktitle>
</inproceedings>
<inproceedings key="invented/086">
<author>Niels Vanderhoop</author>
<author>Kwame Boatemi</author>
<title>From internet traffic to router buffers by queueing models.</title>
<year>2011</year>
<booktitle>MESHNET</booktitle>
</inproceedings>
<inproceedings key="invented/087">
<author>Nadia Belkacir</author>
<author>Piet van der Aalsen</author>
<title>From obstacle avoidance to legged robots by simulation.</title>
<year>2011</year>
<booktitle>ROVER</booktitle>
</inproceedings>
<article key="invented/088">
<author>Chidi Okoronta</author>
<author>David Miller</author>
<author>Henrike Zaalberg</author>
<title>From protein folding to molecular docking by likelihoods.</title>
<year>2011</year>
<journal>Comput. Genome Res.</journal>
</article>
<inproceedings key="invented/089">
<author>O. Lindevall</author>
<author>Dara F. Pellicott</author>
<author>Leonie Marchetaud</author>
<title>From timed automata to reactive synthesis by invariants.</title>
<year>2011</year>
<booktitle>LAMBDA</booktitle>
</inproceedings>
<inproceedings key="invented/090">
<author>Rosalind Achterly</author>
<author>Niels Vanderhoop</author>
<author>Ana Silva</author>
<author>Kwame Boatemi</author>
<title>From transport protocols to network latency by measurements.</title>
<year>2011</year>
<booktitle>MESHNET</booktitle>
</inproceedings>
<inproceedings key="invented/091">
<author>Farid Mansouran</author>
<author>Wei Chen</author>
<title>From wireless sensors to antenna arrays by queueing models.</title>
<year>2011</year>
<booktitle>MESHNET</booktitle>
</inproceedings>
<inproceedings key="invented/092">
<author>Xiaolun Qiao</author>
<author>Mei Tanabara</author>
<author>Greta Lindqvar</author>
<author>Teodor Valmark</author>
<title>Incremental optical flow with neural networks.</title>
<year>2011</year>
<booktitle>PIXEL</booktitle>
</inproceedings>
<inproceedings key="invented/093">
<author>Piet van der Aalsen</author>
<author>Nadia Belkacir</author>
<author>Emile Duvernois</author>
<title>Kalman filters for rough terrain and autonomous navigation.</title>
<year>2011</year>
<booktitle>ROVER</booktitle>
</inproceedings>
<inproceedings key="invented/094">
<author>Mei Tanabara</author>
<author>Qiao Xiaolun</author>
<title>Neural networks for video tracking and stereo depth.</title>
<year>2011</year>
<booktitle>SCENE</booktitle>
</inproceedings>
<inproceedings key="invented/095">
<author>Ana Silva</author>
<author>In&eacute;s Carvajo Beltr&uacute;n</author>
<title>On gene expression in the presence of regulatory genes.</title>
<year>2011</year>
<booktitle>HELIX</booktitle>
</inproceedings>
<inproceedings key="invented/096">
<author>Farid Mansouran</author>
<author>Wei Chen</author>
<author>Ingrid Solvberg</author>
<title>On mesh routing in the presence of radio channels.</title>
<year>2011</year>
<booktitle>MESHNET</booktitle>
</inproceedings>
<inproceedings key="invented/097">
<author>Dara Pellicott</author>
<author>Matteo Scarlani</author>
<author>David Miller</author>
<title>On pointer analysis in the presence of memory safety.</title>
<year>2011</year>
<booktitle>LAMBDA</booktitle>
</inproceedings>
<inproceedings key="invented/098">
<author>David Miller</author>
<author>Matteo Scarlani</author>
<author>Anselm Quoirin</author>
<title>On separation logic in the presence of verified compilers.</title>
<year>2011</year>
<booktitle>LAMBDA</booktitle>
</inproceedings>
<inproceedings key="invented/099">
<author>Wei Chen</author>
<author>Farid Mansouran</author>
<author>Ingrid K. Solvberg</author>
<title>Robust antenna arrays with coding.</title>
<year>2011</year>
<booktitle>PACKET</booktitle>
</inproceedings>
<inproceedings key="invented/100">
<author>Sunniva Torgeby</author>
<author>Katherine Ormsgill</author>
<title>Scalable robot arms with sampling.</title>
<year>2011</year>
<booktitle>GRASP</booktitle>
</inproceedings>
<inproceedings key="invented/101">
<author>Xiaolun Qiao</author>
<author>Mei Tanabara</author>
<author>Greta Lindqvar</author>
<author>T. Valmark</author>
<title>Scalable stereo depth with convolutions.</title>
<year>2011</year>
<booktitle>SCENE</booktitle>
</inproceedings>
<inproceedings key="invented/102">
<author>Ana Silva</author>
<author>Tessa Valmark</author>
<author>Mina Rostampur</author>
<author>In&eacute;s Carvajo Beltr&uacute;n</author>
<title>Towards incremental single cells: Bayesian inference meets gene expression.</title>
<year>2011</year>
<booktitle>BIOSEQ</booktitle>
</inproceedings>
<inproceedings key="invented/103">
<author>Ifeoma Adekwe</author>
<author>Osric Pellam</author>
<title>A study of benchmarks for practical query optimizers.</title>
<year>2012</year>
<booktitle>QUERYCON</booktitle>
</inproceedings>
<inproceedings key="invented/104">
<author>Valeria Pozzani</author>
<author>Chidi Okoronta</author>
<author>David Miller</author>
<title>A study of hidden Markov models for scalable amino acid contacts.</title>
<year>2012</year>
<booktitle>HELIX</booktitle>
</inproceedings>
<article key="invented/105">
<author>Chidi Okoronta</author>
<author>David Miller</author>
<author>Valeria Pozzani</author>
<author>Henrike Zaalberg</author>
<title>Alignment for molecular docking and enzyme families.</title>
<year>2012</year>
<journal>Comput. Genome Res.</journal>
</article>
<article key="invented/106">
<author>Chidi Okoronta</author>
<author>David Miller</author>
<author>Valeria Pozzani</author>
<author>Henrike Zaalberg</author>
<title>Approximate binding sites with clustering.</title>
<year>2012</year>
<journal>Comput. Genome Res.</journal>
</article>
<article key="invented/107">
<author>Mei Tanabara</author>
<author>Teodor Valmark</author>
<title>Attention for video stabilization and video tracking.</title>
<year>2012</year>
<journal>Trans. Machine Sight</journal>
</article>
<inproceedings key="invented/108">
<author>Kenji Morisawa</author>
<author>Amara Diallou</author>
<author>Noor Halabiya</author>
<author>J&ouml;rg M&uuml;hlenau</author>
<title>Augmentation for aerial images and image segmentation.</title>
<year>2012</year>
<booktitle>SCENE</booktitle>
</inproceedings>
<inproceedings key="invented/109">
<author>Tessa Valmark</author>
<author>Mina Rostampur</author>
<author>H. Zaalberg</author>
<author>In&eacute;s Carvajo Beltr&uacute;n</author>
<title>Clustering for single cells and sequencing reads.</title>
<year>2012</year>
<booktitle>BIOSEQ</booktitle>
</inproceedings>
<article key="invented/110">
<author>Osric Pellam</author>
<author>Ifeoma Adekwe</author>
<author>Yuna Tesaki</author>
<author>M. Haldovik</author>
<title>Cost models for relational views and join queries.</title>
<year>2012</year>
<journal>J. Data Engines</journal>
</article>
<inproceedings key="invented/111">
<author>Farid Mansouran</author>
<author>Wei Chen</author>
<title>Fast antenna arrays with queueing models.</title>
<year>2012</year>
<booktitle>MESHNET</booktitle>
</inproceedings>
<inproceedings key="invented/112">
<author>Kenji Morisawa</author>
<title>From object detection to image retrieval by convolutions.</title>
<year>2012</year>
<booktitle>PIXEL</booktitle>
</inproceedings>
<inproceedings key="invented/113">
<author>Jun Li</author>
<author>Dara M. Pellicott</author>
<author>Sunniva Torgeby</author>
<title>From robot arms to soft grippers by impedance.</title>
<year>2012</year>
<booktitle>ROVER</booktitle>
</inproceedings>
<article key="invented/114">
<author>Joaquim Tavarel</author>
<author>Ana Silva</author>
<author>T. Valmark</author>
<author>In&eacute;s Carvajo Beltr&uacute;n</author>
<title>From sequencing reads to regulatory genes by Bayesian inference.</title>
<year>2012</year>
<journal>Comput. Genome Res.</journal>
</article>
<inproceedings key="invented/115">
<author>Nadia Belkacir</author>
<author>Viktor Halmosi</author>
<author>Piet van der Aalsen</author>
<author>Sunniva Torgeby</author>
<author>&Eacute;mile Duvernois</author>
<title>Incremental legged robots with simulation.</title>
<year>2012</year>
<booktitle>GRASP</booktitle>
</inproceedings>
<inproceedings key="invented/116">
<author>Greta Lindqvar</author>
<author>Samir Oualdi</author>
<title>Incremental pose estimation with convolutions.</title>
<year>2012</year>
<booktitle>SCENE</booktitle>
</inproceedings>
<article key="invented/117">
<author>Chidi Okoronta</author>
<author>David Miller</author>
<author>H. Zaalberg</author>
<title>Robust protein folding with alignment.</title>
<year>2012</year>
<journal>Comput. Genome Res.</journal>
</article>
<inproceedings key="invented/118">
<author>Mina Rostampur</author>
<author>Joaquim Tavarel</author>
<author>Ana Silva</author>
<author>In&eacute;s Carvajo Beltr&uacute;n</author>
<title>Towards approximate single cells: clustering meets sequencing reads.</title>
<year>2012</year>
<booktitle>HELIX</booktitle>
</inproceedings>
<article key="invented/119">
<author>Kenji Morisawa</author>
<title>Towards fast aerial images: pyramids meets scene labelling.</title>
<year>2012</year>
<journal>Trans. Machine Sight</journal>
</article>
<inproceedings key="invented/120">
<author>Wei Chen</author>
<author>Ingrid Solvberg</author>
<title>Towards robust antenna arrays: queueing models meets wireless sensors.</title>
<year>2012</year>
<booktitle>PACKET</booktitle>
</inproceedings>
<inproceedings key="invented/121">
<author>Qiao Xiaolun</author>
<author>Teodor Valmark</author>
<title>A study of convolutions for incremental pose estimation.</title>
<year>2013</year>
<booktitle>SCENE</booktitle>
</inproceedings>
<article key="invented/122">
<author>Nadia Belkacir</author>
<author>Piet van der Aalsen</author>
<author>Carys Penhallow</author>
<author>Emile Duvernois</author>
<title>A study of impedance for fast drone swarms.</title>
<year>2013</year>
<journal>Robot Motion Rev.</journal>
</article>
<article key="invented/123">
<author>Nadia Belkacir</author>
<author>&Eacute;mile Duvernois</author>
<title>A study of simulation for fast legged robots.</title>
<year>2013</year>
<journal>Robot Motion Rev.</journal>
</article>
<inproceedings key="invented/124">
<author>Nadia Belkacir</author>
<author>Piet van der Aalsen</author>
<author>Emile Duvernois</author>
<title>Adaptive legged robots with imitation.</title>
<year>2013</year>
<booktitle>ROVER</booktitle>
</inproceedings>
<inproceedings key="invented/125">
<author>Chidi Okoronta</author>
<author>David Miller</author>
<author>Henrike Zaalberg</author>
<title>Adaptive molecular docking with likelihoods.</title>
<year>2013</year>
<booktitle>HELIX</booktitle>
</inproceedings>
<article key="invented/126">
<author>Ifeoma Adekwe</author>
<author>Wei Chen</author>
<title>Cost models for column stores and query plans.</title>
<year>2013</year>
<journal>J. Data Engines</journal>
</article>
<inproceedings key="invented/127">
<author>Dara M. Pellicott</author>
<author>Jun Li</author>
<author>Rafael Quintanar</author>
<author>Nadia Belkacir</author>
<author>Kate Ormsgill</author>
<title>Fast robot grasping with simulation.</title>
<year>2013</year>
<booktitle>ROVER</booktitle>
</inproceedings>
<article key="invented/128">
<author>Valeria Pozzani</author>
<author>Siobhan Kearnagh</author>
<author>Chidi Okoronta</author>
<author>T. Valmark</author>
<title>From enzyme families to protein folding by hidden Markov models.</title>
<year>2013</year>
<journal>Comput. Genome Res.</journal>
</article>
<article key="invented/129">
<author>Bashir Qadrani</author>
<author>Oskar Lindevall</author>
<author>Leonie Marchetaud</author>
<title>From model checking to reactive synthesis by invariants.</title>
<year>2013</year>
<journal>J. Program Proof</journal>
</article>
<inproceedings key="invented/130">
<author>Colm Farrady</author>
<author>Greta Lindqvar</author>
<author>Qiao Xiaolun</author>
<title>From pose estimation to video tracking by neural networks.</title>
<year>2013</year>
<booktitle>SCENE</booktitle>
</inproceedings>
<inproceedings key="invented/131">
<author>Oskar Lindevall</author>
<author>Bashir Qadrani</author>
<author>Leonie Marchetaud</author>
<title>From timed automata to symbolic traces by rewriting.</title>
<year>2013</year>
<booktitle>LAMBDA</booktitle>
</inproceedings>
<inproceedings key="invented/132">
<author>Niels Vanderhoop</author>
<author>Ingrid Solvberg</author>
<author>Kwame Boatemi</author>
<title>From transport protocols to network latency by coding.</title>
<year>2013</year>
<booktitle>PACKET</booktitle>
</inproceedings>
<inproceedings key="invented/133">
<author>Samir Oualdi</author>
<author>Mei Tanabara</author>
<author>Teodor Valmark</author>
<title>From video tracking to camera motion by attention.</title>
<year>2013</year>
<booktitle>SCENE</booktitle>
</inproceedings>
<inproceedings key="invented/134">
<author>Jun Li</author>
<author>Elke Dornhaus</author>
<author>Robert Kessandry</author>
<title>Incremental distributed transactions with partitioning.</title>
<year>2013</year>
<booktitle>STORE</booktitle>
</inproceedings>
<inproceedings key="invented/135">
<author>Ana Silva</author>
<author>In&eacute;s Carvajo Beltr&uacute;n</author>
<title>Incremental tumour mutations with likelihoods.</title>
<year>2013</year>
<booktitle>BIOSEQ</booktitle>
</inproceedings>
<inproceedings key="invented/136">
<author>Siobhan Kearnagh</author>
<author>Henrike Zaalberg</author>
<title>Likelihoods for protein folding and enzyme families.</title>
<year>2013</year>
<booktitle>BIOSEQ</booktitle>
</inproceedings>
<article key="invented/137">
<author>Piet van der Aalsen</author>
<author>&Eacute;mile Duvernois</author>
<title>On legged robots in the presence of path planning.</title>
<year>2013</year>
<journal>Robot Motion Rev.</journal>
</article>
<inproceedings key="invented/138">
<author>Farid Mansouran</author>
<author>Wei Chen</author>
<author>Ingrid K. Solvberg</author>
<title>On mesh routing in the presence of wireless sensors.</title>
<year>2013</year>
<booktitle>PACKET</booktitle>
</inproceedings>
<inproceedings key="invented/139">
<author>Samir Oualdi</author>
<author>Greta Lindqvar</author>
<author>Teodor Valmark</author>
<title>On pose estimation in the presence of camera motion.</title>
<year>2013</year>
<booktitle>PIXEL</booktitle>
</inproceedings>
<article key="invented/140">
<author>Ana Silva</author>
<author>In&eacute;s Carvajo Beltr&uacute;n</author>
<title>On regulatory genes in the presence of sequencing reads.</title>
<year>2013</year>
<journal>Comput. Genome Res.</journal>
</article>
<inproceedings key="invented/141">
<author>Wei Chen</author>
<author>Farid Mansouran</author>
<title>On sensor lifetime in the presence of mesh routing.</title>
<year>2013</year>
<booktitle>PACKET</booktitle>
</inproceedings>
<article key="invented/142">
<author>Rosalind Achterley</author>
<author>Ana Silva</author>
<title>On transport protocols in the presence of router buffers.</title>
<year>2013</year>
<journal>Wireless Syst. Lett.</journal>
</article>
<inproceedings key="invented/143">
<author>Dara F. Pellicott</author>
<author>Anselm Quoirin</author>
<title>On verified compilers in the presence of pointer analysis.</title>
<year>2013</year>
<booktitle>VERIFY</booktitle>
</inproceedings>
<inproceedings key="invented/144">
<author>Elke Dornhaus</author>
<author>Hana Soukalova</author>
<author>Bob Kessandry</author>
<title>Robust crash recovery with benchmarks.</title>
<year>2013</year>
<booktitle>QUERYCON</booktitle>
</inproceedings>
<inproceedings key="invented/145">
<author>Wei Chen</author>
<author>Ifeoma Adekwe</author>
<author>Jun Li</author>
<author>M. Haldovik</author>
<title>Towards fast relational views: benchmarks meets cardinality estimates.</title>
<year>2013</year>
<booktitle>QUERYCON</booktitle>
</inproceedings>
<inproceedings key="invented/146">
<author>Farid Mansouran</author>
<author>Wei Chen</author>
<author>Ingrid K. Solvberg</author>
<title>Towards incremental radio channels: feedback meets wireless sensors.</title>
<year>2013</year>
<booktitle>MESHNET</booktitle>
</inproceedings>
<inproceedings key="invented/147">
<author>Jun Li</author>
<author>Priya Ramavath</author>
<author>Robert Kessandry</author>
<title>Towards incremental replicated logs: compression meets distributed transactions.</title>
<year>2013</year>
<booktitle>QUERYCON</booktitle>
</inproceedings>
<article key="invented/148">
<author>Viktor Halmosi</author>
<author>Piet van der Aalsen</author>
<author>Carys Penhallow</author>
<author>Emile Duvernois</author>
<title>Towards practical autonomous navigation: simulation meets obstacle avoidance.</title>
<year>2013</year>
<journal>Robot Motion Rev.</journal>
</article>
<inproceedings key="invented/149">
<author>Valeria Pozzani</author>
<author>Chidi Okoronta</author>
<author>David Miller</author>
<author>Henrike Zaalberg</author>
<title>Towards scalable binding sites: clustering meets protein structures.</title>
<year>2013</year>
<booktitle>BIOSEQ</booktitle>
</inproceedings>
<article key="invented/150">
<author>Viktor Halmosi</author>
<author>Carys Penhallow</author>
<title>A study of Kalman filters for practical drone swarms.</title>
<year>2014</year>
<journal>Robot Motion Rev.</journal>
</article>
<inproceedings key="invented/151">
<author>Kenji Morisawa</author>
<author>Noor Halabiya</author>
<author>Amara Diallou</author>
<author>J&ouml;rg M&uuml;hlenau</author>
<title>A study of attention for efficient aerial images.</title>
<year>2014</year>
<booktitle>SCENE</booktitle>
</inproceedings>
<article key="invented/152">
<author>Tessa Valmark</author>
<author>In&eacute;s Carvajo Beltr&uacute;n</author>
<title>A study of sketches for efficient single cells.</title>
<year>2014</year>
<journal>Comput. Genome Res.</journal>
</article>
<inproceedings key="invented/153">
<author>Ana Silva</author>
<author>Gustav Ehrling</author>
<author>Joaquim Tavarel</author>
<author>David Miller</author>
<author>In&eacute;s Carvajo Beltr&uacute;n</author>
<title>Alignment for regulatory genes and sequencing reads.</title>
<year>2014</year>
<booktitle>BIOSEQ</booktitle>
</inproceedings>
<inproceedings key="invented/154">
<author>Ana Silva</author>
<author>Rosalind Achterly</author>
<title>Coding for router buffers and internet traffic.</title>
<year>2014</year>
<booktitle>MESHNET</booktitle>
</inproceedings>
<article key="invented/155">
<author>Elke Dornhaus</author>
<author>Hana Soukalova</author>
<author>Bob Kessandry</author>
<title>Efficient commit protocols with partitioning.</title>
<year>2014</year>
<journal>J. Data Engines</journal>
</article>
<article key="invented/156">
<author>Lucia Ferrandi</author>
<author>Amara Diallou</author>
<author>J&ouml;rg M&uuml;hlenau</author>
<title>From aerial images to image segmentation by pyramids.</title>
<year>2014</year>
<journal>Trans. Machine Sight</journal>
</article>
<article key="invented/157">
<author>Wei Chen</author>
<author>Yuna Tesaki</author>
<author>Lars Okkerud</author>
<author>Marit Haldovik</author>
<title>From cardinality estimates to query optimizers by benchmarks.</title>
<year>2014</year>
<journal>J. Data Engines</journal>
</article>
<article key="invented/158">
<author>Mei Tanabara</author>
<author>Xiaolun Qiao</author>
<author>Colm Farrady</author>
<author>Teodor Valmark</author>
<title>From video tracking to optical flow by augmentation.</title>
<year>2014</year>
<journal>Trans. Machine Sight</journal>
</article>
<article key="invented/159">
<author>Niels Vanderhoop</author>
<author>Ana Silva</author>
<author>Rosalind Achterley</author>
<title>Incremental transport protocols with feedback.</title>
<year>2014</year>
<journal>Wireless Syst. Lett.</journal>
</article>
<inproceedings key="invented/160">
<author>Greta Lindqvar</author>
<author>T. Valmark</author>
<title>Neural networks for video stabilization and optical flow.</title>
<year>2014</year>
<booktitle>SCENE</booktitle>
</inproceedings>
<article key="invented/161">
<author>Siobhan Kearnagh</author>
<author>Chidi Okoronta</author>
<author>H. Zaalberg</author>
<title>On binding sites in the presence of enzyme families.</title>
<year>2014</year>
<journal>Comput. Genome Res.</journal>
</article>
<inproceedings key="invented/162">
<author>Jun Li</author>
<author>Elke Dornhaus</author>
<author>Priya Ramavath</author>
<title>On transaction schedulers in the presence of snapshot isolation.</title>
<year>2014</year>
<booktitle>QUERYCON</booktitle>
</inproceedings>
<article key="invented/163">
<author>O. Lindevall</author>
<author>Bashir Qadrani</author>
<author>Camila Urrutegui</author>
<author>Leonie Marchetaud</author>
<title>Solvers for reactive synthesis and model checking.</title>
<year>2014</year>
<journal>J. Program Proof</journal>
</article>
<inproceedings key="invented/164">
<author>Valeria Pozzani</author>
<author>David Miller</author>
<author>Henrike Zaalberg</author>
<title>Towards adaptive binding sites: Bayesian inference meets protein structures.</title>
<year>2014</year>
<booktitle>HELIX</booktitle>
</inproceedings>
<inproceedings key="invented/165">
<author>Colm Farrady</author>
<author>Samir Oualdi</author>
<author>Teodor Valmark</author>
<title>Towards adaptive optical flow: convolutions meets video stabilization.</title>
<year>2014</year>
<booktitle>SCENE</booktitle>
</inproceedings>
<inproceedings key="invented/166">
<author>Wei Chen</author>
<author>Farid Mansouran</author>
<title>Towards adaptive sensor lifetime: feedback meets radio channels.</title>
<year>2014</year>
<booktitle>PACKET</booktitle>
</inproceedings>
<inproceedings key="invented/167">
<author>David Miller</author>
<author>Dara F. Pellicott</author>
<author>Camila Urrutegui</author>
<author>Anselm Quoirin</author>
<title>Towards approximate verified compilers: semantics meets pointer analysis.</title>
<year>2014</year>
<booktitle>VERIFY</booktitle>
</inproceedings>
<inproceedings key="invented/168">
<author>Rosalind Achterly</author>
<author>Kwame Boatemi</author>
<title>Towards robust transport protocols: coding meets packet loss.</title>
<year>2014</year>
<booktitle>PACKET</booktitle>
</inproceedings>
<inproceedings key="invented/169">
<author>Matteo Scarlani</author>
<author>Runa Eidsvold</author>
<author>Dara F. Pellicott</author>
<author>A. Quoirin</author>
<title>Type systems for separation logic and verified compilers.</title>
<year>2014</year>
<booktitle>VERIFY</booktitle>
</inproceedings>
<inproceedings key="invented/170">
<author>Jun Li</author>
<author>Rafael Quintanar</author>
<author>Dara M. Pellicott</author>
<author>Kate Ormsgill</author>
<title>A study of Kalman filters for adaptive contact forces.</title>
<year>2015</year>
<booktitle>ROVER</booktitle>
</inproceedings>
<inproceedings key="invented/171">
<author>Siobhan Kearnagh</author>
<author>Valeria Pozzani</author>
<author>Chidi Okoronta</author>
<author>Mina Rostampur</author>
<author>Henrike Zaalberg</author>
<title>A study of hidden Markov models for scalable amino acid contacts.</title>
<year>2015</year>
<booktitle>BIOSEQ</booktitle>
</inproceedings>
<article key="invented/172">
<author>O. Lindevall</author>
<author>Runa Eidsvold</author>
<author>Leonie Marchetaud</author>
<title>A study of semantics for approximate temporal logic.</title>
<year>2015</year>
<journal>J. Program Proof</journal>
</article>
<inproceedings key="invented/173">
<author>Bashir Qadrani</author>
<author>Camila Urrutegui</author>
<author>Oskar Lindevall</author>
<author>Anselm Quoirin</author>
<author>Leonie Marchetaud</author>
<title>A study of solvers for scalable temporal logic.</title>
<year>2015</year>
<booktitle>VERIFY</booktitle>
</inproceedings>
<article key="invented/174">
<author>O. Lindevall</author>
<author>Camila Urrutegui</author>
<author>Bashir Qadrani</author>
<author>Leonie Marchetaud</author>
<title>Adaptive temporal logic with type systems.</title>
<year>2015</year>
<journal>J. Program Proof</journal>
</article>
<article key="invented/175">
<author>Valeria Pozzani</author>
<author>Siobhan Kearnagh</author>
<author>H. Zaalberg</author>
<title>Alignment for protein folding and molecular docking.</title>
<year>2015</year>
<journal>Comput. Genome Res.</journal>
</article>
<inproceedings key="invented/176">
<author>Tessa Valmark</author>
<author>In&eacute;s Carvajo Beltr&uacute;n</author>
<title>Alignment for sequencing reads and tumour mutations.</title>
<year>2015</year>
<booktitle>HELIX</booktitle>
</inproceedings>
<inproceedings key="invented/177">
<author>Dara M. Pellicott</author>
<author>Jun Li</author>
<author>Sunniva Torgeby</author>
<author>Katherine Ormsgill</author>
<title>Approximate robot arms with Kalman filters.</title>
<year>2015</year>
<booktitle>ROVER</booktitle>
</inproceedings>
<article key="invented/178">
<author>Noor Halabiya</author>
<author>Lucia Ferrandi</author>
<author>Colm Farrady</author>
<author>J&ouml;rg M&uuml;hlenau</author>
<title>Convolutions for object detection and image retrieval.</title>
<year>2015</year>
<journal>Trans. Machine Sight</journal>
</article>
<inproceedings key="invented/179">
<author>Wei Chen</author>
<author>Lars Okkerud</author>
<author>Ifeoma Adekwe</author>
<title>Cost models for join queries and query plans.</title>
<year>2015</year>
<booktitle>QUERYCON</booktitle>
</inproceedings>
<inproceedings key="invented/180">
<author>Runa Eidsvold</author>
<author>David Miller</author>
<author>Anselm Quoirin</author>
<title>Efficient separation logic with type systems.</title>
<year>2015</year>
<booktitle>LAMBDA</booktitle>
</inproceedings>
<inproceedings key="invented/181">
<author>Dara F. Pellicott</author>
<author>Anselm Quoirin</author>
<title>Fast concurrent programs with rewriting.</title>
<year>2015</year>
<booktitle>VERIFY</booktitle>
</inproceedings>
<article key="invented/182">
<author>Ifeoma Adekwe</author>
<title>From join queries to query plans by benchmarks.</title>
<year>2015</year>
<journal>J. Data Engines</journal>
</article>
<article key="invented/183">
<author>Piet van der Aalsen</author>
<author>Carys Penhallow</author>
<author>Nadia Belkacir</author>
<author>Emile Duvernois</author>
<title>From legged robots to drone swarms by optimal control.</title>
<year>2015</year>
<journal>Robot Motion Rev.</journal>
</article>
<inproceedings key="invented/184">
<author>Niels Vanderhoop</author>
<author>Ilya Korshenin</author>
<author>Ana Silva</author>
<author>Kwame Boatemi</author>
<title>From packet loss to network latency by measurements.</title>
<year>2015</year>
<booktitle>MESHNET</booktitle>
</inproceedings>
<inproceedings key="invented/185">
<author>Camila Urrutegui</author>
<author>Bashir Qadrani</author>
<author>Oskar Lindevall</author>
<author>Leonie Marchetaud</author>
<title>From symbolic traces to model checking by solvers.</title>
<year>2015</year>
<booktitle>LAMBDA</booktitle>
</inproceedings>
<inproceedings key="invented/186">
<author>Hana Soukalova</author>
<author>Robert Kessandry</author>
<title>Incremental commit protocols with cost models.</title>
<year>2015</year>
<booktitle>QUERYCON</booktitle>
</inproceedings>
<article key="invented/187">
<author>Carys Penhallow</author>
<author>Nadia Belkacir</author>
<author>Emile Duvernois</author>
<title>On obstacle avoidance in the presence of rough terrain.</title>
<year>2015</year>
<journal>Robot Motion Rev.</journal>
</article>
<inproceedings key="invented/188">
<author>Ifeoma Adekwe</author>
<author>Wei Chen</author>
<author>Yuna Tesaki</author>
<author>Marit Haldovik</author>
<title>On relational views in the presence of cardinality estimates.</title>
<year>2015</year>
<booktitle>STORE</booktitle>
</inproceedings>
<inproceedings key="invented/189">
<author>Wei Chen</author>
<title>Towards incremental spectrum sharing: feedback meets radio channels.</title>
<year>2015</year>
<booktitle>PACKET</booktitle>
</inproceedings>
<article key="invented/190">
<author>Jun Li</author>
<author>Priya Ramavath</author>
<author>Hana Soukalova</author>
<author>Bob Kessandry</author>
<title>A study of benchmarks for practical transaction schedulers.</title>
<year>2016</year>
<journal>J. Data Engines</journal>
</article>
<inproceedings key="invented/191">
<author>Lars Okkerud</author>
<author>Ifeoma Adekwe</author>
<author>M. Haldovik</author>
<title>A study of compression for efficient query plans.</title>
<year>2016</year>
<booktitle>STORE</booktitle>
</inproceedings>
<inproceedings key="invented/192">
<author>Lucia Ferrandi</author>
<author>Kenji Morisawa</author>
<author>Amara Diallou</author>
<author>J&ouml;rg M&uuml;hlenau</author>
<title>A study of contrastive learning for fast aerial images.</title>
<year>2016</year>
<booktitle>SCENE</booktitle>
</inproceedings>
<article key="invented/193">
<author>Sofia Marinakos</author>
<title>A study of feedback for adaptive sensor lifetime.</title>
<year>2016</year>
<journal>Wireless Syst. Lett.</journal>
</article>
<article key="invented/194">
<author>Dara F. Pellicott</author>
<author>David Miller</author>
<title>A study of invariants for robust concurrent programs.</title>
<year>2016</year>
<journal>J. Program Proof</journal>
</article>
<article key="invented/195">
<author>Chidi Okoronta</author>
<author>Siobhan Kearnagh</author>
<author>David Miller</author>
<author>Henrike Zaalberg</author>
<title>A study of likelihoods for robust protein structures.</title>
<year>2016</year>
<journal>Comput. Genome Res.</journal>
</article>
<inproceedings key="invented/196">
<author>Ilya Korshenin</author>
<author>Farid Mansouran</author>
<author>Kwame Boatemi</author>
<title>A study of measurements for approximate congestion control.</title>
<year>2016</year>
<booktitle>MESHNET</booktitle>
</inproceedings>
<inproceedings key="invented/197">
<author>Jun Li</author>
<author>Haruto Kamizono</author>
<title>A study of optimal control for scalable contact forces.</title>
<year>2016</year>
<booktitle>GRASP</booktitle>
</inproceedings>
<inproceedings key="invented/198">
<author>Wei Chen</author>
<author>Joerg Muehlenau</author>
<title>A study of pyramids for scalable scene labelling.</title>
<year>2016</year>
<booktitle>SCENE</booktitle>
</inproceedings>
<inproceedings key="invented/199">
<author>Sofia Marinakos</author>
<author>Ilya Korshenin</author>
<author>Ingrid Solvberg</author>
<title>Adaptive antenna arrays with coding.</title>
<year>2016</year>
<booktitle>PACKET</booktitle>
</inproceedings>
<inproceedings key="invented/200">
<author>Viktor Halmosi</author>
<author>Nadia Belkacir</author>
<author>&Eacute;mile Duvernois</author>
<title>Adaptive obstacle avoidance with simulation.</title>
<year>2016</year>
<booktitle>ROVER</booktitle>
</inproceedings>
<inproceedings key="invented/201">
<author>Ana Silva</author>
<author>In&eacute;s Carvajo Beltr&uacute;n</author>
<title>Approximate genome assembly with alignment.</title>
<year>2016</year>
<booktitle>HELIX</booktitle>
</inproceedings>
<inproceedings key="invented/202">
<author>Kenji Morisawa</author>
<author>Pavel Strunin</author>
<author>Wei Chen</author>
<author>Samir Oualdi</author>
<title>Augmentation for image segmentation and object detection.</title>
<year>2016</year>
<booktitle>SCENE</booktitle>
</inproceedings>
<inproceedings key="invented/203">
<author>Arjun Devarak</author>
<author>Wei Chen</author>
<author>Farid Mansouran</author>
<author>Ingrid Solvberg</author>
<title>From sensor lifetime to antenna arrays by feedback.</title>
<year>2016</year>
<booktitle>MESHNET</booktitle>
</inproceedings>
<inproceedings key="invented/204">
<author>Dara F. Pellicott</author>
<author>David Miller</author>
<author>Matteo Scarlani</author>
<title>From separation logic to pointer analysis by semantics.</title>
<year>2016</year>
<booktitle>LAMBDA</booktitle>
</inproceedings>
<article key="invented/205">
<author>Colm Farrady</author>
<author>Samir Oualdi</author>
<author>Teodor Valmark</author>
<title>From stereo depth to pose estimation by pyramids.</title>
<year>2016</year>
<journal>Trans. Machine Sight</journal>
</article>
<article key="invented/206">
<author>Hana Soukalova</author>
<title>On commit protocols in the presence of crash recovery.</title>
<year>2016</year>
<journal>J. Data Engines</journal>
</article>
<inproceedings key="invented/207">
<author>Bashir Qadrani</author>
<title>On liveness properties in the presence of timed automata.</title>
<year>2016</year>
<booktitle>LAMBDA</booktitle>
</inproceedings>
<article key="invented/208">
<author>Niels Vanderhoop</author>
<author>Rosalind Achterly</author>
<author>Ilya Korshenin</author>
<author>Kwame Boatemi</author>
<title>On packet loss in the presence of transport protocols.</title>
<year>2016</year>
<journal>Wireless Syst. Lett.</journal>
</article>
<article key="invented/209">
<author>Aiko Nishidate</author>
<author>T. Valmark</author>
<title>On sequencing reads in the presence of single cells.</title>
<year>2016</year>
<journal>Comput. Genome Res.</journal>
</article>
<inproceedings key="invented/210">
<author>Dara M. Pellicott</author>
<author>Rafael Quintanar</author>
<author>Sunniva Torgeby</author>
<author>Viktor Halmosi</author>
<title>On soft grippers in the presence of contact forces.</title>
<year>2016</year>
<booktitle>GRASP</booktitle>
</inproceedings>
<inproceedings key="invented/211">
<author>Camila Urrutegui</author>
<title>On timed automata in the presence of liveness properties.</title>
<year>2016</year>
<booktitle>VERIFY</booktitle>
</inproceedings>
<inproceedings key="invented/212">
<author>Dara F. Pellicott</author>
<author>Runa Eidsvold</author>
<author>Matteo Scarlani</author>
<author>Oskar Lindevall</author>
<author>Anselm Quoirin</author>
<title>On verified compilers in the presence of separation logic.</title>
<year>2016</year>
<booktitle>LAMBDA</booktitle>
</inproceedings>
<inproceedings key="invented/213">
<author>Viktor Halmosi</author>
<author>&Eacute;mile Duvernois</author>
<title>Optimal control for legged robots and obstacle avoidance.</title>
<year>2016</year>
<booktitle>GRASP</booktitle>
</inproceedings>
<article key="invented/214">
<author>Piet van der Aalsen</author>
<author>Lindiwe Masekoa</author>
<author>&Eacute;mile Duvernois</author>
<title>Optimal control for path planning and autonomous navigation.</title>
<year>2016</year>
<journal>Robot Motion Rev.</journal>
</article>
<inproceedings key="invented/215">
<author>Sofia Marinakos</author>
<author>Wei Chen</author>
<title>Power control for spectrum sharing and antenna arrays.</title>
<year>2016</year>
<booktitle>MESHNET</booktitle>
</inproceedings>
<inproceedings key="invented/216">
<author>Wei Chen</author>
<author>Arjun Devarak</author>
<author>Farid Mansouran</author>
<author>Ingrid K. Solvberg</author>
<title>Queueing models for antenna arrays and mesh routing.</title>
<year>2016</year>
<booktitle>MESHNET</booktitle>
</inproceedings>
<article key="invented/217">
<author>Piet van der Aalsen</author>
<author>Lindiwe Masekoa</author>
<author>Emile Duvernois</author>
<title>Towards adaptive autonomous navigation: sampling meets rough terrain.</title>
<year>2016</year>
<journal>Robot Motion Rev.</journal>
</article>
<article key="invented/218">
<author>Ilya Korshenin</author>
<author>Niels Vanderhoop</author>
<author>Kwame Boatemi</author>
<title>Towards adaptive internet traffic: feedback meets packet loss.</title>
<year>2016</year>
<journal>Wireless Syst. Lett.</journal>
</article>
<inproceedings key="invented/219">
<author>Bashir Qadrani</author>
<author>Fenwick Adair</author>
<author>Leonie Marchetaud</author>
<title>A study of abstract interpretation for approximate model checking.</title>
<year>2017</year>
<booktitle>VERIFY</booktitle>
</inproceedings>
<article key="invented/220">
<author>Wei Chen</author>
<author>Lucia Ferrandi</author>
<author>Amara Diallou</author>
<author>J&ouml;rg M&uuml;hlenau</author>
<title>A study of attention for adaptive aerial images.</title>
<year>2017</year>
<journal>Trans. Machine Sight</journal>
</article>
<inproceedings key="invented/221">
<author>Hana Soukalova</author>
<author>Tomas Brevik</author>
<author>Robert Kessandry</author>
<title>A study of benchmarks for robust distributed transactions.</title>
<year>2017</year>
<booktitle>QUERYCON</booktitle>
</inproceedings>
<inproceedings key="invented/222">
<author>Wei Chen</author>
<author>Farid Mansouran</author>
<author>Arjun Devarak</author>
<author>Niels Vanderhoop</author>
<title>A study of queueing models for robust sensor lifetime.</title>
<year>2017</year>
<booktitle>MESHNET</booktitle>
</inproceedings>
<inproceedings key="invented/223">
<author>Sofia Marinakos</author>
<author>Bettina Krolle</author>
<author>Ingrid K. Solvberg</author>
<title>A study of scheduling for robust wireless sensors.</title>
<year>2017</year>
<booktitle>MESHNET</booktitle>
</inproceedings>
<inproceedings key="invented/224">
<author>Piet van der Aalsen</author>
<author>Viktor Halmosi</author>
<author>&Eacute;mile Duvernois</author>
<title>Adaptive rough terrain with imitation.</title>
<year>2017</year>
<booktitle>GRASP</booktitle>
</inproceedings>
<inproceedings key="invented/225">
<author>Niels Vanderhoop</author>
<author>Ilya Korshenin</author>
<author>Hyun-Woo Seong</author>
<author>Kwame Boatemi</author>
<title>Fast router buffers with coding.</title>
<year>2017</year>
<booktitle>MESHNET</booktitle>
</inproceedings>
<inproceedings key="invented/226">
<author>Dara M. Pellicott</author>
<author>Lindiwe Masekoa</author>
<author>Katherine Ormsgill</author>
<title>From contact forces to dexterous manipulation by simulation.</title>
<year>2017</year>
<booktitle>GRASP</booktitle>
</inproceedings>
<inproceedings key="invented/227">
<author>Priya Ramavath</author>
<author>Jun Li</author>
<author>Tomas Brevik</author>
<author>Marit Haldovik</author>
<author>Robert Kessandry</author>
<title>From crash recovery to replicated logs by indexing.</title>
<year>2017</year>
<booktitle>STORE</booktitle>
</inproceedings>
<article key="invented/228">
<author>Nadia Belkacir</author>
<author>Carys Penhallow</author>
<author>Piet van der Aalsen</author>
<author>Jun Li</author>
<title>From legged robots to path planning by sampling.</title>
<year>2017</year>
<journal>Robot Motion Rev.</journal>
</article>
<inproceedings key="invented/229">
<author>Bettina Krolle</author>
<author>Farid Mansouran</author>
<author>Ingrid K. Solvberg</author>
<title>From mesh routing to spectrum sharing by measurements.</title>
<year>2017</year>
<booktitle>PACKET</booktitle>
</inproceedings>
<inproceedings key="invented/230">
<author>Dara F. Pellicott</author>
<author>David Miller</author>
<title>From pointer analysis to verified compilers by semantics.</title>
<year>2017</year>
<booktitle>LAMBDA</booktitle>
</inproceedings>
<inproceedings key="invented/231">
<author>Colm Farrady</author>
<author>Samir Oualdi</author>
<author>Teodor Valmark</author>
<title>From stereo depth to camera motion by convolutions.</title>
<year>2017</year>
<booktitle>PIXEL</booktitle>
</inproceedings>
<inproceedings key="invented/232">
<author>Aiko Nishidate</author>
<author>Tessa Valmark</author>
<author>Ana Silva</author>
<author>In&eacute;s Carvajo</author>
<title>From tumour mutations to genome assembly by sketches.</title>
<year>2017</year>
<booktitle>BIOSEQ</booktitle>
</inproceedings>
<inproceedings key="invented/233">
<author>Viktor Halmosi</author>
<author>Lindiwe Masekoa</author>
<author>Kate Ormsgill</author>
<title>Incremental autonomous navigation with Kalman filters.</title>
<year>2017</year>
<booktitle>ROVER</booktitle>
</inproceedings>
<article key="invented/234">
<author>Niels Vanderhoop</author>
<author>Ilya Korshenin</author>
<author>Ana Silva</author>
<title>Queueing models for packet loss and network latency.</title>
<year>2017</year>
<journal>Wireless Syst. Lett.</journal>
</article>
<inproceedings key="invented/235">
<author>Zofia Wielgorz</author>
<author>Dara Pellicott</author>
<author>Runa Eidsvold</author>
<author>A. Quoirin</author>
<title>Towards adaptive pointer analysis: rewriting meets program proofs.</title>
<year>2017</year>
<booktitle>LAMBDA</booktitle>
</inproceedings>
<inproceedings key="invented/236">
<author>Greta Lindqvar</author>
<author>Teodor Valmark</author>
<title>A study of pyramids for adaptive video tracking.</title>
<year>2018</year>
<booktitle>SCENE</booktitle>
</inproceedings>
<inproceedings key="invented/237">
<author>Chidi Okoronta</author>
<author>David Miller</author>
<author>Siobhan Kearnagh</author>
<author>Henrike Zaalberg</author>
<title>Alignment for molecular docking and protein structures.</title>
<year>2018</year>
<booktitle>HELIX</booktitle>
</inproceedings>
<inproceedings key="invented/238">
<author>Lindiwe Masekoa</author>
<author>Viktor Halmosi</author>
<author>Nadia Belkacir</author>
<author>Sunniva Torgeby</author>
<title>Efficient autonomous navigation with optimal control.</title>
<year>2018</year>
<booktitle>ROVER</booktitle>
</inproceedings>
<inproceedings key="invented/239">
<author>David Miller</author>
<author>Zofia Wielgorz</author>
<author>Runa Eidsvold</author>
<title>Efficient pointer analysis with type systems.</title>
<year>2018</year>
<booktitle>VERIFY</booktitle>
</inproceedings>
<inproceedings key="invented/240">
<author>Viktor Halmosi</author>
<author>&Eacute;mile Duvernois</author>
<title>From autonomous navigation to drone swarms by optimal control.</title>
<year>2018</year>
<booktitle>ROVER</booktitle>
</inproceedings>
<inproceedings key="invented/241">
<author>Piet van der Aalsen</author>
<title>From obstacle avoidance to path planning by optimal control.</title>
<year>2018</year>
<booktitle>ROVER</booktitle>
</inproceedings>
<article key="invented/242">
<author>Viktor Halmosi</author>
<author>Nadia Belkacir</author>
<author>Piet van der Aalsen</author>
<author>&Eacute;mile Duvernois</author>
<title>From path planning to drone swarms by simulation.</title>
<year>2018</year>
<journal>Robot Motion Rev.</journal>
</article>
<article key="invented/243">
<author>Wei Chen</author>
<author>Pavel Strunin</author>
<title>From scene labelling to image segmentation by attention.</title>
<year>2018</year>
<journal>Trans. Machine Sight</journal>
</article>
<inproceedings key="invented/244">
<author>Jun Li</author>
<author>Haruto Kamizono</author>
<author>Katherine Ormsgill</author>
<title>Kalman filters for soft grippers and dexterous manipulation.</title>
<year>2018</year>
<booktitle>ROVER</booktitle>
</inproceedings>
<article key="invented/245">
<author>David Miller</author>
<author>H. Zaalberg</author>
<title>On binding sites in the presence of protein structures.</title>
<year>2018</year>
<journal>Comput. Genome Res.</journal>
</article>
<article key="invented/246">
<author>Pavel Strunin</author>
<author>J&ouml;rg M&uuml;hlenau</author>
<title>On image segmentation in the presence of scene labelling.</title>
<year>2018</year>
<journal>Trans. Machine Sight</journal>
</article>
<article key="invented/247">
<author>Runa Eidsvold</author>
<author>Zofia Wielgorz</author>
<author>A. Quoirin</author>
<title>On verified compilers in the presence of program proofs.</title>
<year>2018</year>
<journal>J. Program Proof</journal>
</article>
<inproceedings key="invented/248">
<author>Tomas Brevik</author>
<author>Jun Li</author>
<author>Robert Kessandry</author>
<title>Towards efficient commit protocols: caching meets snapshot isolation.</title>
<year>2018</year>
<booktitle>STORE</booktitle>
</inproceedings>
<inproceedings key="invented/249">
<author>Sofia Marinakos</author>
<author>Bettina Krolle</author>
<author>Ingrid K. Solvberg</author>
<title>A study of power control for approximate spectrum sharing.</title>
<year>2019</year>
<booktitle>MESHNET</booktitle>
</inproceedings>
<inproceedings key="invented/250">
<author>Zofia Wielgorz</author>
<author>Runa Eidsvold</author>
<author>Anselm Quoirin</author>
<title>A study of rewriting for adaptive separation logic.</title>
<year>2019</year>
<booktitle>VERIFY</booktitle>
</inproceedings>
<inproceedings key="invented/251">
<author>Amara Diallou</author>
<author>Pavel Strunin</author>
<author>Joerg Muehlenau</author>
<title>Adaptive scene labelling with attention.</title>
<year>2019</year>
<booktitle>PIXEL</booktitle>
</inproceedings>
<inproceedings key="invented/252">
<author>Yuna Tesaki</author>
<author>Lars Okkerud</author>
<author>Dario Venturo</author>
<title>Approximate cardinality estimates with partitioning.</title>
<year>2019</year>
<booktitle>QUERYCON</booktitle>
</inproceedings>
<inproceedings key="invented/253">
<author>Jun Li</author>
<author>Tomas Brevik</author>
<author>Priya Ramavath</author>
<author>Robert Kessandry</author>
<title>Efficient distributed transactions with cost models.</title>
<year>2019</year>
<booktitle>QUERYCON</booktitle>
</inproceedings>
<inproceedings key="invented/254">
<author>Dara M. Pellicott</author>
<author>Rafael Quintanar</author>
<author>Jun Li</author>
<author>Kate Ormsgill</author>
<title>From tactile fingers to robot grasping by simulation.</title>
<year>2019</year>
<booktitle>ROVER</booktitle>
</inproceedings>
<inproceedings key="invented/255">
<author>Lars Okkerud</author>
<author>Marit Haldovik</author>
<title>Indexing for relational views and query plans.</title>
<year>2019</year>
<booktitle>STORE</booktitle>
</inproceedings>
<article key="invented/256">
<author>Carys Penhallow</author>
<author>Nadia Belkacir</author>
<author>Emile Duvernois</author>
<title>On legged robots in the presence of obstacle avoidance.</title>
<year>2019</year>
<journal>Robot Motion Rev.</journal>
</article>
<article key="invented/257">
<author>Dara F. Pellicott</author>
<author>Runa Eidsvold</author>
<author>Zofia Wielgorz</author>
<author>Anselm Quoirin</author>
<title>On program proofs in the presence of pointer analysis.</title>
<year>2019</year>
<journal>J. Program Proof</journal>
</article>
<inproceedings key="invented/258">
<author>Niels Vanderhoop</author>
<author>Kwame Boatemi</author>
<title>Scalable internet traffic with power control.</title>
<year>2019</year>
<booktitle>MESHNET</booktitle>
</inproceedings>
<inproceedings key="invented/259">
<author>Arjun Devarak</author>
<author>Bettina Krolle</author>
<author>Ingrid Solvberg</author>
<title>Towards scalable radio channels: coding meets antenna arrays.</title>
<year>2019</year>
<booktitle>PACKET</booktitle>
</inproceedings>
<inproceedings key="invented/260">
<author>Jun Li</author>
<author>Dario Venturo</author>
<author>Robert Kessandry</author>
<title>A study of benchmarks for practical transaction schedulers.</title>
<year>2020</year>
<booktitle>QUERYCON</booktitle>
</inproceedings>
<inproceedings key="invented/261">
<author>Jun Li</author>
<author>Tomas Brevik</author>
<author>Priya Ramavath</author>
<author>Robert Kessandry</author>
<title>A study of caching for scalable snapshot isolation.</title>
<year>2020</year>
<booktitle>STORE</booktitle>
</inproceedings>
<inproceedings key="invented/262">
<author>Ana Silva</author>
<author>Gustav Ehrling</author>
<author>Tessa Valmark</author>
<author>H. Zaalberg</author>
<author>In&eacute;s Carvajo Beltr&uacute;n</author>
<title>A study of hidden Markov models for incremental regulatory genes.</title>
<year>2020</year>
<booktitle>HELIX</booktitle>
</inproceedings>
<inproceedings key="invented/263">
<author>Runa Eidsvold</author>
<author>David Miller</author>
<author>Zofia Wielgorz</author>
<author>Anselm Quoirin</author>
<title>Adaptive verified compilers with invariants.</title>
<year>2020</year>
<booktitle>VERIFY</booktitle>
</inproceedings>
<inproceedings key="invented/264">
<author>Xiaolun Qiao</author>
<author>Colm Farrady</author>
<author>Teodor Valmark</author>
<title>Adaptive video stabilization with contrastive learning.</title>
<year>2020</year>
<booktitle>SCENE</booktitle>
</inproceedings>
<inproceedings key="invented/265">
<author>Farid Mansouran</author>
<author>Sofia Marinakos</author>
<author>Bettina Krolle</author>
<author>Ingrid Solvberg</author>
<title>Approximate sensor lifetime with feedback.</title>
<year>2020</year>
<booktitle>MESHNET</booktitle>
</inproceedings>
<inproceedings key="invented/266">
<author>Jun Li</author>
<author>Priya Ramavath</author>
<author>Tomas Brevik</author>
<author>Robert Kessandry</author>
<title>Benchmarks for snapshot isolation and crash recovery.</title>
<year>2020</year>
<booktitle>QUERYCON</booktitle>
</inproceedings>
<inproceedings key="invented/267">
<author>Wei Chen</author>
<author>J&ouml;rg M&uuml;hlenau</author>
<title>Contrastive learning for image retrieval and object boundaries.</title>
<year>2020</year>
<booktitle>PIXEL</booktitle>
</inproceedings>
<inproceedings key="invented/268">
<author>Tomas Brevik</author>
<author>Jun Li</author>
<author>Lars Okkerud</author>
<title>From snapshot isolation to crash recovery by benchmarks.</title>
<year>2020</year>
<booktitle>STORE</booktitle>
</inproceedings>
<inproceedings key="invented/269">
<author>Aiko Nishidate</author>
<author>Gustav Ehrling</author>
<author>In&eacute;s Carvajo Beltr&uacute;n</author>
<title>Incremental genome assembly with hidden Markov models.</title>
<year>2020</year>
<booktitle>BIOSEQ</booktitle>
</inproceedings>
<inproceedings key="invented/270">
<author>Dara M. Pellicott</author>
<author>Haruto Kamizono</author>
<author>Rafael Quintanar</author>
<title>Kalman filters for contact forces and robot arms.</title>
<year>2020</year>
<booktitle>GRASP</booktitle>
</inproceedings>
<inproceedings key="invented/271">
<author>Emre Yildaran</author>
<author>Henrike Zaalberg</author>
<title>Likelihoods for molecular docking and protein structures.</title>
<year>2020</year>
<booktitle>BIOSEQ</booktitle>
</inproceedings>
<article key="invented/272">
<author>Greta Lindqvar</author>
<author>Qiao Xiaolun</author>
<author>Colm Farrady</author>
<author>T. Valmark</author>
<title>Neural networks for stereo depth and pose estimation.</title>
<year>2020</year>
<journal>Trans. Machine Sight</journal>
</article>
<article key="invented/273">
<author>Ana Silva</author>
<author>Gustav Ehrling</author>
<author>David Miller</author>
<author>In&eacute;s Carvajo Beltr&uacute;n</author>
<title>On gene expression in the presence of genome assembly.</title>
<year>2020</year>
<journal>Comput. Genome Res.</journal>
</article>
<article key="invented/274">
<author>David Miller</author>
<author>Siobhan Kearnagh</author>
<title>On molecular docking in the presence of amino acid contacts.</title>
<year>2020</year>
<journal>Comput. Genome Res.</journal>
</article>
<inproceedings key="invented/275">
<author>Wei Chen</author>
<author>Amara Diallou</author>
<author>J&ouml;rg M&uuml;hlenau</author>
<title>On object detection in the presence of aerial images.</title>
<year>2020</year>
<booktitle>SCENE</booktitle>
</inproceedings>
<inproceedings key="invented/276">
<author>Bettina Krolle</author>
<author>Wei Chen</author>
<author>Ingrid Solvberg</author>
<title>Power control for mesh routing and wireless sensors.</title>
<year>2020</year>
<booktitle>PACKET</booktitle>
</inproceedings>
<inproceedings key="invented/277">
<author>Fenwick Adair</author>
<author>Oskar Lindevall</author>
<title>Practical symbolic traces with invariants.</title>
<year>2020</year>
<booktitle>VERIFY</booktitle>
</inproceedings>
<inproceedings key="invented/278">
<author>Zofia Wielgorz</author>
<author>Runa Eidsvold</author>
<title>Towards adaptive concurrent programs: type systems meets memory safety.</title>
<year>2020</year>
<booktitle>VERIFY</booktitle>
</inproceedings>
<inproceedings key="invented/279">
<author>Niels Vanderhoop</author>
<author>Ana Silva</author>
<author>Kwame Boatemi</author>
<title>Towards adaptive transport protocols: scheduling meets packet loss.</title>
<year>2020</year>
<booktitle>MESHNET</booktitle>
</inproceedings>
<inproceedings key="invented/280">
<author>Tessa Valmark</author>
<author>Aiko Nishidate</author>
<author>Ana Silva</author>
<author>In&eacute;s Carvajo Beltr&uacute;n</author>
<title>Towards approximate genome assembly: alignment meets gene expression.</title>
<year>2020</year>
<booktitle>BIOSEQ</booktitle>
</inproceedings>
<inproceedings key="invented/281">
<author>Bettina Krolle</author>
<author>Ingrid Solvberg</author>
<title>Towards approximate wireless sensors: feedback meets mesh routing.</title>
<year>2020</year>
<booktitle>PACKET</booktitle>
</inproceedings>
<article key="invented/282">
<author>Wei Chen</author>
<author>Dario Venturo</author>
<author>M. Haldovik</author>
<title>Towards efficient column stores: cost models meets join queries.</title>
<year>2020</year>
<journal>J. Data Engines</journal>
</article>
<inproceedings key="invented/283">
<author>Jun Li</author>
<title>Towards fast commit protocols: caching meets crash recovery.</title>
<year>2020</year>
<booktitle>STORE</booktitle>
</inproceedings>
<inproceedings key="invented/284">
<author>Rafael Quintanar</author>
<author>Dara M. Pellicott</author>
<title>Towards scalable dexterous manipulation: imitation meets robot grasping.</title>
<year>2020</year>
<booktitle>GRASP</booktitle>
</inproceedings>
<inproceedings key="invented/285">
<author>Amara Diallou</author>
<author>Wei Chen</author>
<author>Pavel Strunin</author>
<title>Towards scalable image retrieval: attention meets object boundaries.</title>
<year>2020</year>
<booktitle>PIXEL</booktitle>
</inproceedings>
<inproceedings key="invented/286">
<author>Xiaolun Qiao</author>
<author>Greta Lindqvar</author>
<author>Colm Farrady</author>
<author>T. Valmark</author>
<title>Towards scalable optical flow: convolutions meets video stabilization.</title>
<year>2020</year>
<booktitle>SCENE</booktitle>
</inproceedings>
<article key="invented/287">
<author>Osric Pellam</author>
<author>M. Haldovik</author>
<title>A study of benchmarks for efficient query plans.</title>
<year>2021</year>
<journal>J. Data Engines</journal>
</article>
<article key="invented/288">
<author>Priya Ramavath</author>
<author>Jun Li</author>
<author>Robert Kessandry</author>
<title>A study of caching for incremental snapshot isolation.</title>
<year>2021</year>
<journal>J. Data Engines</journal>
</article>
<inproceedings key="invented/289">
<author>Dario Venturo</author>
<author>Osric Pellam</author>
<author>Lars Okkerud</author>
<author>Marit Haldovik</author>
<title>A study of cost models for efficient cardinality estimates.</title>
<year>2021</year>
<booktitle>QUERYCON</booktitle>
</inproceedings>
<inproceedings key="invented/290">
<author>Aiko Nishidate</author>
<title>A study of hidden Markov models for scalable genome assembly.</title>
<year>2021</year>
<booktitle>BIOSEQ</booktitle>
</inproceedings>
<inproceedings key="invented/291">
<author>Haruto Kamizono</author>
<author>Kate Ormsgill</author>
<title>A study of imitation for practical contact forces.</title>
<year>2021</year>
<booktitle>ROVER</booktitle>
</inproceedings>
<inproceedings key="invented/292">
<author>Lindiwe Masekoa</author>
<author>Viktor Halmosi</author>
<author>&Eacute;mile Duvernois</author>
<title>A study of sampling for scalable path planning.</title>
<year>2021</year>
<booktitle>ROVER</booktitle>
</inproceedings>
<inproceedings key="invented/293">
<author>Dara F. Pellicott</author>
<author>David Miller</author>
<author>A. Quoirin</author>
<title>A study of solvers for adaptive concurrent programs.</title>
<year>2021</year>
<booktitle>LAMBDA</booktitle>
</inproceedings>
<inproceedings key="invented/294">
<author>Emre Yildaran</author>
<author>Henrike Zaalberg</author>
<title>Alignment for amino acid contacts and binding sites.</title>
<year>2021</year>
<booktitle>HELIX</booktitle>
</inproceedings>
<article key="invented/295">
<author>Lindiwe Masekoa</author>
<title>Approximate rough terrain with impedance.</title>
<year>2021</year>
<journal>Robot Motion Rev.</journal>
</article>
<inproceedings key="invented/296">
<author>Tessa Valmark</author>
<author>Gustav Ehrling</author>
<author>Aiko Nishidate</author>
<author>In&eacute;s Carvajo</author>
<title>From gene expression to genome assembly by clustering.</title>
<year>2021</year>
<booktitle>BIOSEQ</booktitle>
</inproceedings>
<article key="invented/297">
<author>Wei Chen</author>
<author>Pavel Strunin</author>
<author>J&ouml;rg M&uuml;hlenau</author>
<title>From image retrieval to aerial images by augmentation.</title>
<year>2021</year>
<journal>Trans. Machine Sight</journal>
</article>
<inproceedings key="invented/298">
<author>Dario Venturo</author>
<title>From query plans to join queries by caching.</title>
<year>2021</year>
<booktitle>STORE</booktitle>
</inproceedings>
<article key="invented/299">
<author>David Miller</author>
<author>Dara F. Pellicott</author>
<author>O. Lindevall</author>
<author>Anselm Quoirin</author>
<title>From separation logic to concurrent programs by rewriting.</title>
<year>2021</year>
<journal>J. Program Proof</journal>
</article>
<inproceedings key="invented/300">
<author>Ana Silva</author>
<author>In&eacute;s Carvajo Beltr&uacute;n</author>
<title>Hidden Markov models for sequencing reads and regulatory genes.</title>
<year>2021</year>
<booktitle>HELIX</booktitle>
</inproceedings>
<article key="invented/301">
<author>Dara M. Pellicott</author>
<author>Jun Li</author>
<author>Katherine Ormsgill</author>
<title>Imitation for robot arms and tactile fingers.</title>
<year>2021</year>
<journal>Robot Motion Rev.</journal>
</article>
<inproceedings key="invented/302">
<author>Fenwick Adair</author>
<author>Bashir Qadrani</author>
<author>Zofia Wielgorz</author>
<author>Leonie Marchetaud</author>
<title>Invariants for model checking and liveness properties.</title>
<year>2021</year>
<booktitle>LAMBDA</booktitle>
</inproceedings>
<article key="invented/303">
<author>Greta Lindqvar</author>
<author>Qiao Xiaolun</author>
<author>Teodor Valmark</author>
<title>Neural networks for video tracking and camera motion.</title>
<year>2021</year>
<journal>Trans. Machine Sight</journal>
</article>
<inproceedings key="invented/304">
<author>Jun Li</author>
<author>Katherine Ormsgill</author>
<title>On dexterous manipulation in the presence of robot arms.</title>
<year>2021</year>
<booktitle>ROVER</booktitle>
</inproceedings>
<article key="invented/305">
<author>Oskar Lindevall</author>
<author>Thuy Lamphan</author>
<author>Fenwick Adair</author>
<author>Dara F. Pellicott</author>
<author>Leonie Marchetaud</author>
<title>On model checking in the presence of liveness properties.</title>
<year>2021</year>
<journal>J. Program Proof</journal>
</article>
<article key="invented/306">
<author>Wei Chen</author>
<author>Pavel Strunin</author>
<title>On object boundaries in the presence of image retrieval.</title>
<year>2021</year>
<journal>Trans. Machine Sight</journal>
</article>
<article key="invented/307">
<author>Xiaolun Qiao</author>
<author>Greta Lindqvar</author>
<author>Teodor Valmark</author>
<title>Pyramids for pose estimation and stereo depth.</title>
<year>2021</year>
<journal>Trans. Machine Sight</journal>
</article>
<article key="invented/308">
<author>Lindiwe Masekoa</author>
<author>Nadia Belkacir</author>
<author>&Eacute;mile Duvernois</author>
<title>Robust rough terrain with optimal control.</title>
<year>2021</year>
<journal>Robot Motion Rev.</journal>
</article>
<inproceedings key="invented/309">
<author>Priya Ramavath</author>
<author>Marit Haldovik</author>
<author>Bob Kessandry</author>
<title>Towards fast crash recovery: cost models meets snapshot isolation.</title>
<year>2021</year>
<booktitle>QUERYCON</booktitle>
</inproceedings>
<inproceedings key="invented/310">
<author>Dario Venturo</author>
<author>Osric Pellam</author>
<author>Marit Haldovik</author>
<title>Towards incremental relational views: indexing meets query optimizers.</title>
<year>2021</year>
<booktitle>STORE</booktitle>
</inproceedings>
<article key="invented/311">
<author>Wei Chen</author>
<author>Arjun Devarak</author>
<author>Sofia Marinakos</author>
<author>Ingrid Solvberg</author>
<title>Towards practical spectrum sharing: coding meets radio channels.</title>
<year>2021</year>
<journal>Wireless Syst. Lett.</journal>
</article>
<inproceedings key="invented/312">
<author>Priya Ramavath</author>
<author>Jun Li</author>
<title>Towards robust commit protocols: compression meets distributed transactions.</title>
<year>2021</year>
<booktitle>QUERYCON</booktitle>
</inproceedings>
<inproceedings key="invented/313">
<author>Aiko Nishidate</author>
<title>Towards robust tumour mutations: Bayesian inference meets regulatory genes.</title>
<year>2021</year>
<booktitle>BIOSEQ</booktitle>
</inproceedings>
<inproceedings key="invented/314">
<author>Ilya Korshenin</author>
<author>Ana Silva</author>
<title>A study of coding for robust congestion control.</title>
<year>2022</year>
<booktitle>PACKET</booktitle>
</inproceedings>
<article key="invented/315">
<author>Dara M. Pellicott</author>
<author>Haruto Kamizono</author>
<author>Katherine Ormsgill</author>
<title>A study of simulation for approximate contact forces.</title>
<year>2022</year>
<journal>Robot Motion Rev.</journal>
</article>
<article key="invented/316">
<author>Dara M. Pellicott</author>
<author>Jun Li</author>
<author>&Eacute;mile Duvernois</author>
<author>Kate Ormsgill</author>
<title>A study of simulation for scalable tactile fingers.</title>
<year>2022</year>
<journal>Robot Motion Rev.</journal>
</article>
<inproceedings key="invented/317">
<author>Dara Pellicott</author>
<author>David Miller</author>
<author>Zofia Wielgorz</author>
<author>Anselm Quoirin</author>
<title>Abstract interpretation for verified compilers and concurrent programs.</title>
<year>2022</year>
<booktitle>VERIFY</booktitle>
</inproceedings>
<article key="invented/318">
<author>Amara Diallou</author>
<title>Adaptive aerial images with attention.</title>
<year>2022</year>
<journal>Trans. Machine Sight</journal>
</article>
<inproceedings key="invented/319">
<author>Emre Yildaran</author>
<author>David Miller</author>
<author>Henrike Zaalberg</author>
<title>Alignment for protein folding and binding sites.</title>
<year>2022</year>
<booktitle>BIOSEQ</booktitle>
</inproceedings>
<article key="invented/320">
<author>Hyunwoo Seong</author>
<title>Approximate packet loss with power control.</title>
<year>2022</year>
<journal>Wireless Syst. Lett.</journal>
</article>
<inproceedings key="invented/321">
<author>Jun Li</author>
<author>Priya Ramavath</author>
<author>Robert Kessandry</author>
<title>Compression for distributed transactions and commit protocols.</title>
<year>2022</year>
<booktitle>STORE</booktitle>
</inproceedings>
<article key="invented/322">
<author>Greta Lindqvar</author>
<author>Qiao Xiaolun</author>
<author>Teodor Valmark</author>
<title>Convolutions for video tracking and stereo depth.</title>
<year>2022</year>
<journal>Trans. Machine Sight</journal>
</article>
<inproceedings key="invented/323">
<author>Haruto Kamizono</author>
<author>Dara M. Pellicott</author>
<author>Katherine Ormsgill</author>
<title>Efficient soft grippers with simulation.</title>
<year>2022</year>
<booktitle>ROVER</booktitle>
</inproceedings>
<inproceedings key="invented/324">
<author>Lindiwe Masekoa</author>
<author>Emile Duvernois</author>
<title>From obstacle avoidance to path planning by imitation.</title>
<year>2022</year>
<booktitle>GRASP</booktitle>
</inproceedings>
<inproceedings key="invented/325">
<author>David Miller</author>
<author>Emre Yildaran</author>
<author>Chidi Okoronta</author>
<title>From protein structures to amino acid contacts by sketches.</title>
<year>2022</year>
<booktitle>BIOSEQ</booktitle>
</inproceedings>
<inproceedings key="invented/326">
<author>Dara M. Pellicott</author>
<author>Jun Li</author>
<author>Kate Ormsgill</author>
<title>From robot arms to dexterous manipulation by sampling.</title>
<year>2022</year>
<booktitle>ROVER</booktitle>
</inproceedings>
<inproceedings key="invented/327">
<author>Tessa Valmark</author>
<author>Ana Silva</author>
<author>Emre Yildaran</author>
<author>In&eacute;s Carvajo</author>
<title>Incremental genome assembly with alignment.</title>
<year>2022</year>
<booktitle>HELIX</booktitle>
</inproceedings>
<article key="invented/328">
<author>David Miller</author>
<author>Emre Yildaran</author>
<author>Chidi Okoronta</author>
<author>H. Zaalberg</author>
<title>Incremental protein folding with alignment.</title>
<year>2022</year>
<journal>Comput. Genome Res.</journal>
</article>
<inproceedings key="invented/329">
<author>David Miller</author>
<author>Dara F. Pellicott</author>
<author>Oskar Lindevall</author>
<title>On concurrent programs in the presence of separation logic.</title>
<year>2022</year>
<booktitle>VERIFY</booktitle>
</inproceedings>
<inproceedings key="invented/330">
<author>Hyun-Woo Seong</author>
<author>Kwame Boatemi</author>
<title>On packet loss in the presence of network latency.</title>
<year>2022</year>
<booktitle>PACKET</booktitle>
</inproceedings>
<article key="invented/331">
<author>Ana Silva</author>
<author>T. Valmark</author>
<title>On regulatory genes in the presence of genome assembly.</title>
<year>2022</year>
<journal>Comput. Genome Res.</journal>
</article>
<inproceedings key="invented/332">
<author>Oskar Lindevall</author>
<author>Fenwick Adair</author>
<title>On symbolic traces in the presence of temporal logic.</title>
<year>2022</year>
<booktitle>LAMBDA</booktitle>
</inproceedings>
<inproceedings key="invented/333">
<author>Farid Mansouran</author>
<author>Ingrid Solvberg</author>
<title>Queueing models for spectrum sharing and wireless sensors.</title>
<year>2022</year>
<booktitle>PACKET</booktitle>
</inproceedings>
<inproceedings key="invented/334">
<author>Viktor Halmosi</author>
<author>&Eacute;mile Duvernois</author>
<title>Scalable legged robots with sampling.</title>
<year>2022</year>
<booktitle>ROVER</booktitle>
</inproceedings>
<inproceedings key="invented/335">
<author>Priya Ramavath</author>
<author>Jun Li</author>
<author>Robert Kessandry</author>
<title>Towards practical transaction schedulers: cost models meets replicated logs.</title>
<year>2022</year>
<booktitle>QUERYCON</booktitle>
</inproceedings>
<inproceedings key="invented/336">
<author>Amara Diallou</author>
<author>Pavel Strunin</author>
<author>Wei Chen</author>
<author>Joerg Muehlenau</author>
<title>Towards robust scene labelling: contrastive learning meets image segmentation.</title>
<year>2022</year>
<booktitle>PIXEL</booktitle>
</inproceedings>
<article key="invented/337">
<author>Arjun Devarak</author>
<author>Ingrid Solvberg</author>
<title>Towards robust wireless sensors: power control meets antenna arrays.</title>
<year>2022</year>
<journal>Wireless Syst. Lett.</journal>
</article>
<inproceedings key="invented/338">
<author>Nadia Belkacir</author>
<author>Viktor Halmosi</author>
<author>Emile Duvernois</author>
<title>Towards scalable path planning: imitation meets obstacle avoidance.</title>
<year>2022</year>
<booktitle>ROVER</booktitle>
</inproceedings>
<inproceedings key="invented/339">
<author>Priya Ramavath</author>
<author>Jun Li</author>
<author>Robert Kessandry</author>
<title>Adaptive commit protocols with cost models.</title>
<year>2023</year>
<booktitle>QUERYCON</booktitle>
</inproceedings>
<article key="invented/340">
<author>Pavel Strunin</author>
<author>Wei Chen</author>
<author>J&ouml;rg M&uuml;hlenau</author>
<title>Augmentation for image retrieval and scene labelling.</title>
<year>2023</year>
<journal>Trans. Machine Sight</journal>
</article>
<article key="invented/341">
<author>Pavel Strunin</author>
<author>J&ouml;rg M&uuml;hlenau</author>
<title>Contrastive learning for image segmentation and object detection.</title>
<year>2023</year>
<journal>Trans. Machine Sight</journal>
</article>
<inproceedings key="invented/342">
<author>Wei Chen</author>
<author>Pavel Strunin</author>
<author>Joerg Muehlenau</author>
<title>Efficient object boundaries with attention.</title>
<year>2023</year>
<booktitle>PIXEL</booktitle>
</inproceedings>
<inproceedings key="invented/343">
<author>Emre Yildaran</author>
<author>Chidi Okoronta</author>
<author>David Miller</author>
<author>Henrike Zaalberg</author>
<title>From amino acid contacts to protein folding by sketches.</title>
<year>2023</year>
<booktitle>HELIX</booktitle>
</inproceedings>
<inproceedings key="invented/344">
<author>Dara M. Pellicott</author>
<author>Jun Li</author>
<author>Viktor Halmosi</author>
<title>From dexterous manipulation to robot grasping by simulation.</title>
<year>2023</year>
<booktitle>GRASP</booktitle>
</inproceedings>
<inproceedings key="invented/345">
<author>Tessa Valmark</author>
<author>In&eacute;s Carvajo Beltr&uacute;n</author>
<title>From genome assembly to tumour mutations by Bayesian inference.</title>
<year>2023</year>
<booktitle>HELIX</booktitle>
</inproceedings>
<inproceedings key="invented/346">
<author>Hyun-Woo Seong</author>
<title>From router buffers to internet traffic by measurements.</title>
<year>2023</year>
<booktitle>MESHNET</booktitle>
</inproceedings>
<article key="invented/347">
<author>Dara M. Pellicott</author>
<author>Jun Li</author>
<author>Katherine Ormsgill</author>
<title>From soft grippers to contact forces by impedance.</title>
<year>2023</year>
<journal>Robot Motion Rev.</journal>
</article>
<article key="invented/348">
<author>Oskar Lindevall</author>
<author>Leonie Marchetaud</author>
<title>From symbolic traces to model checking by semantics.</title>
<year>2023</year>
<journal>J. Program Proof</journal>
</article>
<inproceedings key="invented/349">
<author>Niels Vanderhoop</author>
<author>Ana Silva</author>
<author>Hyun-Woo Seong</author>
<title>Incremental congestion control with coding.</title>
<year>2023</year>
<booktitle>PACKET</booktitle>
</inproceedings>
<article key="invented/350">
<author>Dara F. Pellicott</author>
<author>David Miller</author>
<author>Zofia Wielgorz</author>
<author>A. Quoirin</author>
<title>Invariants for pointer analysis and program proofs.</title>
<year>2023</year>
<journal>J. Program Proof</journal>
</article>
<inproceedings key="invented/351">
<author>Dara M. Pellicott</author>
<author>Jun Li</author>
<author>Emile Duvernois</author>
<author>Kate Ormsgill</author>
<title>On robot arms in the presence of robot grasping.</title>
<year>2023</year>
<booktitle>GRASP</booktitle>
</inproceedings>
<inproceedings key="invented/352">
<author>Pavel Strunin</author>
<author>Wei Chen</author>
<author>Joerg Muehlenau</author>
<title>On scene labelling in the presence of image segmentation.</title>
<year>2023</year>
<booktitle>PIXEL</booktitle>
</inproceedings>
<inproceedings key="invented/353">
<author>Dara M. Pellicott</author>
<author>Jun Li</author>
<title>Optimal control for contact forces and robot grasping.</title>
<year>2023</year>
<booktitle>ROVER</booktitle>
</inproceedings>
<inproceedings key="invented/354">
<author>Thuy Lamphan</author>
<author>Oskar Lindevall</author>
<author>Leonie Marchetaud</author>
<title>Practical temporal logic with invariants.</title>
<year>2023</year>
<booktitle>VERIFY</booktitle>
</inproceedings>
<article key="invented/355">
<author>Chidi Okoronta</author>
<author>David Miller</author>
<author>Emre Yildaran</author>
<title>Towards adaptive protein folding: hidden Markov models meets molecular docking.</title>
<year>2023</year>
<journal>Comput. Genome Res.</journal>
</article>
<inproceedings key="invented/356">
<author>Tessa Valmark</author>
<author>Ana Silva</author>
<title>Towards efficient sequencing reads: hidden Markov models meets regulatory genes.</title>
<year>2023</year>
<booktitle>HELIX</booktitle>
</inproceedings>
<article key="invented/357">
<author>Greta Lindqvar</author>
<author>Teodor Valmark</author>
<title>Towards efficient stereo depth: convolutions meets video stabilization.</title>
<year>2023</year>
<journal>Trans. Machine Sight</journal>
</article>
<article key="invented/358">
<author>Greta Lindqvar</author>
<author>Qiao Xiaolun</author>
<title>Towards incremental pose estimation: pyramids meets video tracking.</title>
<year>2023</year>
<journal>Trans. Machine Sight</journal>
</article>
<inproceedings key="invented/359">
<author>Wei Chen</author>
<author>Dario Venturo</author>
<author>Marit Haldovik</author>
<title>Towards robust query plans: benchmarks meets cardinality estimates.</title>
<year>2023</year>
<booktitle>QUERYCON</booktitle>
</inproceedings>
<article key="invented/360">
<author>Dara Pellicott</author>
<author>David Miller</author>
<author>Zofia Wielgorz</author>
<title>Towards robust separation logic: type systems meets concurrent programs.</title>
<year>2023</year>
<journal>J. Program Proof</journal>
</article>
<inproceedings key="invented/361">
<author>Bashir Qadrani</author>
<author>Fenwick Adair</author>
<author>Leonie Marchetaud</author>
<title>A study of abstract interpretation for efficient liveness properties.</title>
<year>2024</year>
<booktitle>LAMBDA</booktitle>
</inproceedings>
<inproceedings key="invented/362">
<author>David Miller</author>
<author>Emre Yildaran</author>
<author>Chidi Okoronta</author>
<author>H. Zaalberg</author>
<title>A study of clustering for fast enzyme families.</title>
<year>2024</year>
<booktitle>BIOSEQ</booktitle>
</inproceedings>
<inproceedings key="invented/363">
<author>Dario Venturo</author>
<author>Osric Pellam</author>
<author>Wei Chen</author>
<author>M. Haldovik</author>
<title>A study of compression for approximate relational views.</title>
<year>2024</year>
<booktitle>QUERYCON</booktitle>
</inproceedings>
<inproceedings key="invented/364">
<author>Greta Lindqvar</author>
<author>Xiaolun Qiao</author>
<author>T. Valmark</author>
<title>A study of contrastive learning for approximate stereo depth.</title>
<year>2024</year>
<booktitle>SCENE</booktitle>
</inproceedings>
<inproceedings key="invented/365">
<author>Ana Silva</author>
<author>Tessa Valmark</author>
<author>In&eacute;s Carvajo Beltr&uacute;n</author>
<title>A study of likelihoods for incremental gene expression.</title>
<year>2024</year>
<booktitle>HELIX</booktitle>
</inproceedings>
<article key="invented/366">
<author>Chidi Okoronta</author>
<author>David Miller</author>
<author>Henrike Zaalberg</author>
<title>A study of likelihoods for practical molecular docking.</title>
<year>2024</year>
<journal>Comput. Genome Res.</journal>
</article>
<article key="invented/367">
<author>Wei Chen</author>
<author>Dario Venturo</author>
<author>Marit Haldovik</author>
<title>A study of partitioning for robust query plans.</title>
<year>2024</year>
<journal>J. Data Engines</journal>
</article>
<inproceedings key="invented/368">
<author>Amara Diallou</author>
<author>Wei Chen</author>
<author>Teodor Valmark</author>
<author>J&ouml;rg M&uuml;hlenau</author>
<title>Attention for scene labelling and aerial images.</title>
<year>2024</year>
<booktitle>SCENE</booktitle>
</inproceedings>
<article key="invented/369">
<author>Greta Lindqvar</author>
<author>Teodor Valmark</author>
<title>Convolutions for optical flow and pose estimation.</title>
<year>2024</year>
<journal>Trans. Machine Sight</journal>
</article>
<inproceedings key="invented/370">
<author>Osric Pellam</author>
<author>Wei Chen</author>
<author>Dario Venturo</author>
<author>M. Haldovik</author>
<title>Cost models for column stores and query optimizers.</title>
<year>2024</year>
<booktitle>STORE</booktitle>
</inproceedings>
<inproceedings key="invented/371">
<author>Fenwick Adair</author>
<author>Thuy Lamphan</author>
<author>O. Lindevall</author>
<author>Leonie Marchetaud</author>
<title>Fast liveness properties with solvers.</title>
<year>2024</year>
<booktitle>VERIFY</booktitle>
</inproceedings>
<inproceedings key="invented/372">
<author>Wei Chen</author>
<author>Amara Diallou</author>
<author>Joerg Muehlenau</author>
<title>From scene labelling to object boundaries by augmentation.</title>
<year>2024</year>
<booktitle>PIXEL</booktitle>
</inproceedings>
<inproceedings key="invented/373">
<author>Xiaolun Qiao</author>
<author>Greta Lindqvar</author>
<author>Teodor Valmark</author>
<title>From video stabilization to camera motion by pyramids.</title>
<year>2024</year>
<booktitle>SCENE</booktitle>
</inproceedings>
<inproceedings key="invented/374">
<author>Farid Mansouran</author>
<author>Wei Chen</author>
<author>Ingrid Solvberg</author>
<title>From wireless sensors to sensor lifetime by measurements.</title>
<year>2024</year>
<booktitle>MESHNET</booktitle>
</inproceedings>
<article key="invented/375">
<author>Emre Yildaran</author>
<author>David Miller</author>
<author>Chidi Okoronta</author>
<author>Henrike Zaalberg</author>
<title>On enzyme families in the presence of protein folding.</title>
<year>2024</year>
<journal>Comput. Genome Res.</journal>
</article>
<article key="invented/376">
<author>Niels Vanderhoop</author>
<author>Ana Silva</author>
<author>Hyunwoo Seong</author>
<title>On internet traffic in the presence of transport protocols.</title>
<year>2024</year>
<journal>Wireless Syst. Lett.</journal>
</article>
<inproceedings key="invented/377">
<author>Thuy Lamphan</author>
<author>Fenwick Adair</author>
<author>Bashir Qadrani</author>
<title>On liveness properties in the presence of temporal logic.</title>
<year>2024</year>
<booktitle>LAMBDA</booktitle>
</inproceedings>
<article key="invented/378">
<author>Dario Venturo</author>
<author>Osric Pellam</author>
<author>M. Haldovik</author>
<title>On relational views in the presence of query optimizers.</title>
<year>2024</year>
<journal>J. Data Engines</journal>
</article>
<article key="invented/379">
<author>Tessa Valmark</author>
<author>Ana Silva</author>
<title>On tumour mutations in the presence of gene expression.</title>
<year>2024</year>
<journal>Comput. Genome Res.</journal>
</article>
<inproceedings key="invented/380">
<author>Fenwick Adair</author>
<author>Thuy Lamphan</author>
<author>Oskar Lindevall</author>
<author>Leonie Marchetaud</author>
<title>Robust reactive synthesis with semantics.</title>
<year>2024</year>
<booktitle>VERIFY</booktitle>
</inproceedings>
<inproceedings key="invented/381">
<author>Viktor Halmosi</author>
<title>Sampling for path planning and rough terrain.</title>
<year>2024</year>
<booktitle>ROVER</booktitle>
</inproceedings>
<inproceedings key="invented/382">
<author>Viktor Halmosi</author>
<author>Emile Duvernois</author>
<title>Towards practical obstacle avoidance: sampling meets path planning.</title>
<year>2024</year>
<booktitle>ROVER</booktitle>
</inproceedings>
<inproceedings key="invented/383">
<author>Jun Li</author>
<author>Dara M. Pellicott</author>
<author>Kate Ormsgill</author>
<title>Towards practical soft grippers: imitation meets robot grasping.</title>
<year>2024</year>
<booktitle>GRASP</booktitle>
</inproceedings>
<inproceedings key="invented/384">
<author>David Miller</author>
<author>Emre Yildaran</author>
<author>Henrike Zaalberg</author>
<title>Towards robust molecular docking: likelihoods meets enzyme families.</title>
<year>2024</year>
<booktitle>BIOSEQ</booktitle>
</inproceedings>
</dblp>
