"""A few invented authors, and a job that runs them into one folder."""

from tests.pipeline.folders import QUICK, persons, rows, write_corrections

ANN, BO, CY, DI = "Ann Oste", "Bo Lund", "Cy Tarn", "Di Velk"
# Two teams that never meet. Ann is at #1 on r000 to r002, and Di on r003 and r004.
TEAMS = [[ANN, BO, CY]] * 3 + [[DI, "Ed Pohl"]] * 2


class Job:
    """Runs into one folder. Each call gives the person of each mention."""

    def __init__(self, cli, write_records, folder, *options):
        self.cli, self.write_records, self.options = cli, write_records, options
        self.out, self.input = folder / "out", folder / "records.jsonl"
        self.table = folder / "rows.csv"

    def run(self, records, *more):
        self.write_records(self.input, records)
        self.cli("run", self.input, "--out", self.out, *QUICK, *self.options, *more)
        return persons(self.out)

    def add(self, *lines, flag="--add-corrections", code=0):
        write_corrections(self.table, *lines)
        self.said = self.cli("update", flag, self.table, "--out", self.out, code=code).stderr
        return persons(self.out)

    def persons(self):
        return persons(self.out)

    def names(self):
        return {row["person"]: row["name"] for row in rows(self.out / "persons.csv")}

    def works(self):
        return [row["work"] for row in rows(self.out / "records.csv")]
