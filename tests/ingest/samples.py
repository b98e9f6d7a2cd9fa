"""One small invented file in each format. Its first record is the same paper in all of them."""

import json

ORCID = "0000-0002-1825-0097"

_WORK = {
    "id": "https://openalex.org/W1",
    "doi": "https://doi.org/10.1234/A1",
    "title": "Tides of <i>porous</i> rock",
    "publication_year": 2019,
    "ids": {"pmid": "https://pubmed.ncbi.nlm.nih.gov/77"},
    "primary_location": {"source": {"display_name": "Marine Notes"}},
    "authorships": [
        {
            "author": {"id": None, "display_name": "I. M. Brünnholt"},
            "raw_author_name": "Ilka Brünnholt",
            "raw_affiliation_strings": ["Reef Lab"],
        },
        {
            "author": {
                "id": "https://openalex.org/A2",
                "display_name": "Sanne van der Kolm",
                "orcid": f"https://orcid.org/{ORCID}",
            },
            "institutions": [{"display_name": "Tide Lab"}],
        },
    ],
}
_CSL = {
    "id": "k1",
    "title": "Tides of porous rock",
    "container-title": ["Marine Notes"],
    "issued": {"date-parts": [["2019", 3]]},
    "DOI": "10.1234/a1",
    "note": "PMID: 77",
    "author": [
        {"family": "Brünnholt", "given": "Ilka", "affiliation": [{"name": "Reef Lab"}]},
        {
            "family": "Kolm",
            "given": "Sanne",
            "non-dropping-particle": "van der",
            "affiliation": [{"name": "Tide Lab"}],
            "ORCID": f"http://orcid.org/{ORCID}",
        },
    ],
}
_OURS = {
    "key": "k1",
    "title": "Tides of porous rock",
    "venue": "Marine Notes",
    "year": 2019,
    "doi": "10.1234/a1",
    "pmid": 77,
    "authors": [
        {"name": "Ilka Brünnholt", "affiliation": "Reef Lab"},
        {"name": "Sanne van der Kolm", "affiliation": "Tide Lab", "orcid": ORCID, "id": 2},
    ],
}
_HIT = {
    "key": "a/1",
    "title": "Tides of porous rock",
    "venue": "Marine Notes",
    "year": "2019",
    "doi": "10.1234/A1",
    "authors": {"author": [{"text": "Ilka Brünnholt"}, {"text": "Sanne van der Kolm"}]},
}

SAMPLES = {
    "jsonl": json.dumps(_OURS, ensure_ascii=False) + "\n",
    "csl-json": json.dumps([_CSL], indent=1, ensure_ascii=False),
    "openalex": json.dumps(_WORK, ensure_ascii=False) + "\n",
    "openalex page": json.dumps({"meta": {"count": 1}, "results": [_WORK]}, indent=1),
    "dblp-json": json.dumps({"result": {"hits": {"hit": [{"info": _HIT}]}}}),
    "dblp-xml": f"""<dblpperson name="Sanne van der Kolm 0001" pid="9/1-1">
<person key="homepages/9/1-1"><author pid="9/1-1">Sanne van der Kolm 0001</author></person>
<r><article key="a/1"><author pid="8/1">Ilka Br&uuml;nnholt</author>
<author pid="9/1-1" orcid="{ORCID}">Sanne van der Kolm 0001</author>
<title>Tides of <i>porous</i> rock</title><year>2019</year><journal>Marine Notes</journal>
<ee>https://doi.org/10.1234/A1</ee></article></r>
<coauthors><co><na pid="8/1">Ilka Br&uuml;nnholt</na></co></coauthors></dblpperson>
""",
    "bibtex": r"""@string{mn = "Marine Notes"}
@article{k1,
  author = {Br{\"u}nnholt, Ilka and Sanne van der Kolm},
  title = {Tides of \emph{porous} rock}, journal = mn, year = 2019, doi = {10.1234/a1}
}
""",
    "bibtex of wos": f"""@article{{ WOS:01,
Author = {{Brünnholt, Ilka and van der Kolm, Sanne}},
Title = {{Tides of porous rock}},
Journal = {{Marine Notes}},
Year = {{2019}},
Affiliation = {{Brünnholt, I (Corresponding Author), Reef Lab.
   Brünnholt, Ilka, Reef Lab.
   van der Kolm, Sanne, Tide Lab.}},
DOI = {{10.1234/a1}},
ResearcherID-Numbers = {{van der Kolm, Sanne/A-2-2010}},
ORCID-Numbers = {{van der Kolm, Sanne/{ORCID}}},
Unique-ID = {{WOS:01}},
}}
""",
    "ris": """Provider: an invented database
TY  - JOUR
AU  - Brünnholt, Ilka
AU  - van der Kolm, Sanne
A2  - Itor, Ed
TI  - Tides of
      porous rock
JO  - Marine Notes
AD  - Some Lab
PY  - 2019///
UR  - https://doi.org/10.1234/a1
ER  -
""",
    "wos": f"""FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Brunnholt, I
   van der Kolm, S
AF Brünnholt, Ilka
   van der Kolm, Sanne
TI Tides of
   porous rock
SO Marine Notes
C1 [van der Kolm, Sanne] Tide Lab.
   [Brünnholt, Ilka] Reef Lab.
RI van der Kolm, S./A-2-2010; Nobody, Else/B-1-2010
OI van der Kolm, Sanne
   Marie/{ORCID}
PY 2019
DI 10.1234/a1
PM 77
UT WOS:01
ER

EF
""",
    "wos table": "PT\tAU\tAF\tTI\tSO\tC1\tRI\tOI\tPY\tDI\tPM\tUT\n"
    "J\tBrunnholt, I; van der Kolm, S\tBrünnholt, Ilka; van der Kolm, Sanne\tTides of porous rock\t"
    "Marine Notes\t[Brünnholt, Ilka] Reef Lab; [van der Kolm, Sanne] Tide Lab\t"
    f"van der Kolm, S/A-2-2010\tKolm, Sanne van der/{ORCID}\t2019\t10.1234/a1\t77\tWOS:01\t\n",
    "scopus": "Authors,Author full names,Author(s) ID,Title,Year,Source title,DOI,"
    "Authors with affiliations,PubMed ID,EID\n"
    'Brünnholt I.; van der Kolm S.,"Brünnholt, Ilka (70001); van der Kolm, Sanne (70002)",'
    "70001; 70002,Tides of porous rock,2019,Marine Notes,10.1234/a1,"
    '"Brünnholt I., Reef Lab; van der Kolm S., Tide Lab",77,2-s2.0-1\n',
    "pubmed": f"""<?xml version="1.0"?>
<!DOCTYPE PubmedArticleSet SYSTEM "pubmed.dtd">
<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>77</PMID><Article>
<Journal><JournalIssue><PubDate><MedlineDate>2019 Dec-2020 Jan</MedlineDate></PubDate>
</JournalIssue><Title>Marine Notes</Title></Journal>
<ArticleTitle>Tides of <i>porous</i> rock</ArticleTitle><AuthorList>
<Author ValidYN="N"><LastName>Brunhold</LastName><ForeName>Ilka</ForeName></Author>
<Author><LastName>Brünnholt</LastName><ForeName>Ilka</ForeName><Initials>I</Initials>
<AffiliationInfo><Affiliation>Reef Lab</Affiliation></AffiliationInfo></Author>
<Author><LastName>van der Kolm</LastName><ForeName>Sanne</ForeName>
<Identifier Source="ORCID">{ORCID.replace("-", "")}</Identifier>
<AffiliationInfo><Affiliation>Tide Lab</Affiliation></AffiliationInfo></Author>
</AuthorList></Article></MedlineCitation><PubmedData>
<ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.1234/cited</ArticleId>
</ArticleIdList></Reference></ReferenceList>
<ArticleIdList><ArticleId IdType="doi">10.1234/a1</ArticleId></ArticleIdList>
</PubmedData></PubmedArticle></PubmedArticleSet>
""",
    "medline": f"""PMID- 77
DP  - 2019 Mar
TI  - Tides of porous
      rock
LID - S0001 [pii]
LID - 10.1234/a1 [doi]
FAU - Brünnholt, Ilka
AU  - Brünnholt I
AD  - Reef Lab
FAU - van der Kolm, Sanne
AU  - van der Kolm S
AUID- ORCID: {ORCID}
AD  - Tide Lab
FIR - Itor, Ed
IR  - Itor E
JT  - Marine Notes
SO  - Mar Notes. 2019 Mar;4(1):11-14.
""",
    "endnote": """%0 Journal Article
%T Tides of porous rock
%A Brünnholt, Ilka
%A van der Kolm, Sanne
%E Itor, Ed
%J Marine Notes
%D 2019
%R 10.1234/a1
""",
    "openalex-text": f"""FN OpenAlex
VR 1.0
PT J
AF Ilka Brünnholt
   Sanne van der Kolm
TI Tides of porous rock
SO Marine Notes
C1 [Ilka Brünnholt] Reef Lab
   [Sanne van der Kolm] Tide Lab
RI Ilka Brünnholt/https://openalex.org/A1, Sanne van der Kolm/https://openalex.org/A2
OI Sanne van der Kolm/{ORCID}
PY 2019
PM 77
DI 10.1234/a1
ER
""",
    "ovid": f"""<1. >
VN  - Ovid Technologies
DB  - Ovid MEDLINE(R)
UI  - 77
AU  - Brunnholt I
AU  - van der Kolm S
FA  - Brünnholt, Ilka
FA  - van der Kolm, Sanne
AI  - van der Kolm, Sanne; ORCID: https://orcid.org/{ORCID}
IN  - Brünnholt, Ilka. Reef Lab.
IN  - van der Kolm, Sanne. Tide Lab.
TI  - Tides of porous rock
SO  - Marine Notes. 4(1):11-14, 2019 Mar.
DO  - https://dx.doi.org/10.1234/a1
""",
    "ovid-labels": """Database: Embase <1974 to 2020>
Search Strategy
<1>
Accession Number
  601
Title
  Tides of porous rock
Source
  Marine Notes. 4(1) (pp 11-14), 2019. Date of
  Publication: March 2019.
Author
  Brünnholt, Ilka;  van der Kolm, Sanne
Institution
  (Brünnholt) Reef Lab
  (van der Kolm) Tide Lab
DOI
  https://dx.doi.org/10.1234/a1
""",
    "proquest": f"""{"_" * 60}

Document 1 of 1

Tides of porous rock

Author: Brünnholt, Ilka 1; van der Kolm, Sanne 2 1 Reef Lab 2 Tide Lab

https://example.org/docview/901

Publication title: Marine Notes

Publication year: 2019

DOI: 10.1234/a1

ProQuest document ID: 901

{"_" * 60}
""",
    "refworks": """RT Journal Article
A1 Brünnholt,Ilka
A1 van der Kolm,Sanne
T1 Tides of porous rock
JF Marine Notes
YR 2019
DO 10.1234/a1
""",
    "noteexpress": """{Reference Type}: Journal Article
{Title}: Tides of porous rock
{Author}: Brünnholt, Ilka;van der Kolm, Sanne;
{Translated Author}: Oste, Al
{Journal}: Marine Notes
{Year}: 2019
{DOI}: 10.1234/a1
""",
    "cnki": """SrcDatabase-来源库: 期刊
Title-题名: Tides of porous rock
Author-作者: Brünnholt, Ilka;van der Kolm, Sanne;
Source-文献来源: Marine Notes
PubTime-发表时间: 2019-03-01
DOI-DOI: 10.1234/a1
""",
    "endnote xml": """<?xml version="1.0" encoding="UTF-8" ?><xml><records><record>
<rec-number>1</rec-number><ref-type name="Journal Article">17</ref-type><contributors><authors>
<author><style face="normal">Br</style><style charset="1">ünnholt, Ilka</style></author>
<author>van der Kolm, Sanne</author></authors>
<secondary-authors><author>Itor, Ed</author></secondary-authors></contributors>
<titles><title><style>Tides of </style><style face="italic">porous</style> rock</title>
<secondary-title>Marine Notes</secondary-title></titles><dates><year>2019</year></dates>
<electronic-resource-num>10.1234/a1</electronic-resource-num></record></records></xml>
""",
    "cochrane": """Record #1 of 1
ID: CN-01
AU: Brünnholt, Ilka
AU: van der Kolm, Sanne
AU: et al.
TI: Tides of porous rock
SO: Marine Notes
YR: 2019
PM: PUBMED 77
DOI: 10.1234/a1
US: https://example.org/CN-01
""",
    "embase-rows": """"TITLE","Tides of porous rock"
"AUTHOR NAMES","Brünnholt, Ilka","van der Kolm, Sanne"
"AUTHOR ADDRESSES","(van der Kolm S.) Tide Lab.","(Brünnholt I.) Reef Lab."
"SOURCE","Marine Notes (2019) 4:1 (11-14). Date of Publication: 1 Mar 2019"
"MEDLINE PMID","77","https://example.org/77"
"DOI","10.1234/a1"
""",
    "table": "Key,Title,Authors,Journal,Year,DOI,PMID,Affiliations,ORCIDs\n"
    "k1,Tides of porous rock,Ilka Brünnholt; Sanne van der Kolm,Marine Notes,2019,10.1234/a1,77,"
    f"Reef Lab; Tide Lab,; {ORCID}\n",
}

# The same paper in each table that `formats/vendors.py` describes, and in Scopus's other layouts.
VENDORS = {
    "Embase": "Title,Author Names,Author Addresses,Source title,Publication Year,DOI,PUI\n"
    'Tides of porous rock,"Brünnholt I., van der Kolm S.",'
    '"(van der Kolm S.) Tide Lab., (Brünnholt I.) Reef Lab.",Marine Notes,2019,10.1234/a1,L1\n',
    "Dimensions": '"About the data: an invented notice."\n'
    "Rank,Publication ID,DOI,Title,Source title,PubYear,Authors,Authors (Raw Affiliation),"
    "Times cited\n"
    '1,pub.1,10.1234/a1,Tides of porous rock,Marine Notes,2019,"Brünnholt, Ilka; van der Kolm, '
    'Sanne","Brünnholt, Ilka (Reef Lab); van der Kolm, Sanne (Tide Lab)",3\n',
    "Lens": "Lens ID,Title,Publication Year,Source Title,Author/s,DOI,Citing Works Count\n"
    "000-000-000-000-001,Tides of porous rock,2019,Marine Notes,"
    "Ilka Brünnholt; Sanne van der Kolm,10.1234/a1,3\n",
    "OpenAlex": "id,doi,display_name,publication_year,cited_by_count,"
    "primary_location.source.display_name,authorships.raw_author_name,"
    "authorships.author.display_name,authorships.raw_affiliation_strings\n"
    "https://openalex.org/W1,https://doi.org/10.1234/a1,Tides of porous rock,2019,3,Marine Notes,"
    "Ilka Brünnholt|Sanne van der Kolm,I. Brünnholt|S. van der Kolm,Reef Lab|Tide Lab\n",
    "SpringerLink": "Item Title,Publication Title,Item DOI,Authors,Publication Year,Content Type\n"
    "Tides of porous rock,Marine Notes,10.1234/a1,Ilka BrünnholtSanne van der Kolm,2019,Article\n",
    "IEEE Xplore": "Document Title,Authors,Author Affiliations,Publication Title,Publication Year,"
    "DOI,Article Citation Count,Document Identifier\n"
    "Tides of porous rock,I. Brünnholt; S. van der Kolm,Reef Lab; Tide Lab,Marine Notes,2019,"
    "10.1234/a1,3,IEEE Journals\n",
    "PubMed": "PMID,Title,Authors,Citation,First Author,Journal/Book,Publication Year,DOI\n"
    '77,Tides of porous rock,"Brünnholt I, van der Kolm S.",Mar Notes. 2019 Mar;4(1):11-14.,'
    "Brünnholt I,Marine Notes,2019,10.1234/a1\n",
    "SciVal": "Title,Authors,Scopus Author Ids,Year,Scopus Source title,Citations,DOI,EID\n"
    'Tides of porous rock,"Brünnholt, I.| van der Kolm, S.",70001| 70002,2019,Marine Notes,3,'
    "10.1234/a1,2-s2.0-1\n",
    "Ovid": "ORN,VN,DB,TI,SO,AU,IN,DO\n"
    '1,Ovid Technologies,Embase,Tides of porous rock,"Marine Notes. 4(1) (pp 11-14), 2019.",'
    '"Brünnholt I.\n\nvan der Kolm S.","(Brünnholt) Reef Lab\n\n(van der Kolm) Tide Lab",'
    "10.1234/a1\n",
    "Publish or Perish": "Cites,Authors,Title,Year,Source,GSRank,DOI\n"
    '3,"I Brünnholt, S van der Kolm",Tides of porous rock,2019,Marine Notes,1,10.1234/a1\n',
    "Pure": "Title of the contribution in original language-0,Contributors-1,Journal > Journal-2,"
    "Current publication status > Date-3,DOIs (Digital Object Identifiers)-4\n"
    'Tides of porous rock,"Brünnholt, Ilka // van der Kolm, Sanne",Marine Notes,1/03/2019,'
    "10.1234/a1\n",
    "CNKI": "Title-题名,Author-作者,Source-文献来源,Year-年,DOI-DOI\n"
    'Tides of porous rock,"Brünnholt, Ilka;van der Kolm, Sanne;",Marine Notes,2019,10.1234/a1\n',
    "Covidence": "Title,Authors,Published Year,Published Month,Journal,DOI,Covidence #\n"
    'Tides of porous rock,"Brünnholt, Ilka; van der Kolm, Sanne",2019,3,Marine Notes,10.1234/a1,'
    "#1\n",
    "EBSCO": "longDBName,title,publicationDate,contributors,source,doi\n"
    'CINAHL,Tides of porous rock,20190301,"Brünnholt, Ilka ; van der Kolm, Sanne",Marine Notes,'
    "10.1234/a1\n",
    "ProQuest": "Title,StoreId,Authors,pubtitle,year,digitalObjectIdentifier\n"
    'Tides of porous rock,7,"Brünnholt, Ilka;van der Kolm, Sanne",Marine Notes,2019,10.1234/a1\n',
    "RefWorks": "Authors, Primary\tTitle Primary\tPeriodical Full\tPub Year\tDOI\n"
    "Brünnholt,Ilka;van der Kolm,Sanne\tTides of porous rock\tMarine Notes\t2019\t10.1234/a1\n",
    "Scopus, older": "Authors,Author(s) ID,Title,Year,Source title,Cited by,DOI,"
    "Authors with affiliations,EID\n"
    '"Brünnholt I., van der Kolm S.",70001;70002;,Tides of porous rock,2019,Marine Notes,3,'
    '10.1234/a1,"Brünnholt, I., Reef Lab; van der Kolm, S., Tide Lab",2-s2.0-1\n',
    "Scopus, 2025": "Authors,Author full names,Title,Year,Source title,Cited by,DOI,"
    "Authors with affiliations,EID\n"
    '"I., Brünnholt, Ilka; S., van der Kolm, Sanne",'
    '"Brünnholt, Ilka (70001); van der Kolm, Sanne (70002)",Tides of porous rock,2019,'
    'Marine Notes,3,10.1234/a1,"Brünnholt, Ilka, Reef Lab; van der Kolm, Sanne, Tide Lab",'
    "2-s2.0-1\n",
    "Web of Science, full headers": "Authors,Author Full Names,Article Title,Source Title,"
    'Addresses,"Times Cited, WoS Core",Publication Year,DOI,UT (Unique WOS ID)\n'
    '"Brunnholt, I; van der Kolm, S","Brünnholt, Ilka; van der Kolm, Sanne",Tides of porous rock,'
    'Marine Notes,"[van der Kolm, Sanne] Tide Lab; [Brünnholt, Ilka] Reef Lab",3,2019,10.1234/a1,'
    "WOS:01\n",
}
