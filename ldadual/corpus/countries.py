"""The countries of the world, by the names that addresses give them."""

import re
from functools import cache

from ldadual.names.parsing import fold

# Each country's usual name comes first, and its other names follow after `=`. Georgia is left to
# the states of the USA below, since nothing in an address's last part tells the two apart.
_COUNTRIES = """
Afghanistan; Albania; Algeria=Algerie; Andorra; Angola; Antigua and Barbuda=Antigua Barbu;
Argentina; Armenia; Australia; Austria=Osterreich; Azerbaijan; Bahamas; Bahrain; Bangladesh;
Barbados; Belarus=Byelarus; Belgium=Belgique=Belgie; Belize; Benin; Bermuda; Bhutan; Bolivia;
Bosnia and Herzegovina=Bosnia Herceg; Botswana; Brazil=Brasil; Brunei=Brunei Darussalam; Bulgaria;
Burkina Faso; Burundi; Cambodia; Cameroon=Cameroun; Canada; Cape Verde=Cabo Verde;
Central African Republic=Cent Afr Republ; Chad; Chile;
China=Peoples R China=PR China=P R China=P R of China=Peoples Republic of China=PRC;
Colombia; Comoros; Congo=Rep Congo=Republic of the Congo; Costa Rica;
Côte d'Ivoire=Cote Ivoire=Ivory Coast; Croatia=Hrvatska; Cuba; Cyprus;
Czechia=Czech Republic=Czechoslovakia;
Democratic Republic of the Congo=Dem Rep Congo=Democratic Republic Congo=DR Congo=Zaire;
Denmark=Danmark; Djibouti; Dominica; Dominican Republic=Dominican Rep; Ecuador; Egypt; El Salvador;
Equatorial Guinea=Equat Guinea; Eritrea; Estonia; Eswatini=Swaziland; Ethiopia; Faroe Islands; Fiji;
Finland=Suomi; France; French Guiana; French Polynesia; Gabon; Gambia;
Germany=Deutschland=Fed Rep Ger=West Germany=Ger Dem Rep=FRG; Ghana; Greece; Greenland; Grenada;
Guatemala; Guinea; Guinea-Bissau; Guyana; Haiti; Honduras; Hong Kong=Hong Kong SAR; Hungary;
Iceland; India; Indonesia; Iran=Islamic Republic of Iran=IR Iran; Iraq; Ireland=Eire; Israel;
Italy=Italia; Jamaica; Japan; Jordan; Kazakhstan; Kenya; Kosovo; Kuwait; Kyrgyzstan; Laos=Lao PDR;
Latvia; Lebanon; Lesotho; Liberia; Libya=Libyan Arab Jamahiriya; Liechtenstein; Lithuania;
Luxembourg; Macao=Macau; Madagascar; Malawi; Malaysia; Maldives; Mali; Malta; Mauritania; Mauritius;
Mexico; Moldova=Republic of Moldova; Monaco; Mongolia; Montenegro; Morocco=Maroc; Mozambique;
Myanmar=Burma; Namibia; Nepal; Netherlands=Holland=Nederland; New Caledonia; New Zealand; Nicaragua;
Niger; Nigeria; North Korea; North Macedonia=Macedonia; Norway=Norge; Oman=Sultanate of Oman;
Pakistan; Palestine=State of Palestine; Panama; Papua New Guinea=Papua N Guinea; Paraguay; Peru;
Philippines; Poland=Polska; Portugal; Puerto Rico; Qatar; Romania; Russia=Russian Federation=USSR;
Rwanda; Samoa; San Marino; Saudi Arabia=Kingdom of Saudi Arabia=KSA; Senegal; Serbia; Seychelles;
Sierra Leone; Singapore; Slovakia=Slovak Republic; Slovenia; Solomon Islands; Somalia; South Africa;
South Korea=Korea=Republic of Korea=Korea South; South Sudan; Spain=Espana; Sri Lanka; Sudan;
Suriname; Sweden=Sverige; Switzerland=Schweiz=Suisse; Syria=Syrian Arab Republic;
Taiwan=ROC=R O C=Taiwan ROC=Republic of China; Tajikistan; Tanzania; Thailand; Timor-Leste; Togo;
Tonga; Trinidad and Tobago=Trinidad Tobago; Tunisia=Tunisie; Türkiye=Turkey; Turkmenistan; Uganda;
Ukraine; United Arab Emirates=U Arab Emirates=UAE;
United Kingdom=UK=U K=England=Scotland=Wales=North Ireland=Northern Ireland=Great Britain;
United States=USA=U S A=US=United States of America; Uruguay; Uzbekistan; Vanuatu; Vatican;
Venezuela; Vietnam=Viet Nam; Yemen; Zambia; Zimbabwe
"""
_STATES = """AL AK AZ AR CA CO CT DE DC FL GA HI ID IL IN IA KS KY LA ME MD MA MI MN MS MO MT NE NV
NH NJ NM NY NC ND OH OK OR PA RI SC SD TN TX UT VT VA WA WV WI WY"""
# Web of Science ends an address there with `CO 80208 USA`, and in older records with `CO 80208`.
_IN_THE_USA = re.compile(
    rf"(?:{'|'.join(_STATES.split())})(?: \d{{5}}(?:-\d{{4}})?)?\.?$|.* USA\.?$"
)


def country_named(text: str) -> str:
    """Return the usual name of the country that an address's last part names, or ''."""
    return _usual_names().get(_key(text)) or ("United States" if _IN_THE_USA.match(text) else "")


def _key(text: str) -> str:
    words = re.findall("[a-z]+", fold(text).replace("'", "").replace("’", ""))
    return " ".join(word for word in words if word not in ("the", "and", "of"))


@cache
def _usual_names() -> dict[str, str]:
    countries = [entry.strip().split("=") for entry in _COUNTRIES.split(";")]
    return {_key(name): names[0] for names in countries for name in names}
