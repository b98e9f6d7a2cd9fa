"""The words that name a country in a title. `=` joins the names of one country."""

_WORDS = """
afghanistan albania algeria=algerie andorra angola argentina armenia australia austria=osterreich
azerbaijan bahamas bahrain bangladesh barbados belarus=byelarus belgium=belgique=belgie belize benin
bermuda bhutan bolivia botswana brazil=brasil brunei bulgaria burundi cambodia cameroon=cameroun
canada chad chile china=prc colombia comoros congo croatia=hrvatska cuba cyprus
czechia=czechoslovakia zaire denmark=danmark djibouti dominica ecuador egypt eritrea estonia
eswatini=swaziland ethiopia fiji finland=suomi france gabon gambia germany=deutschland=frg ghana
greece greenland grenada guatemala guinea guyana haiti honduras hungary iceland india indonesia iran
iraq ireland=eire israel italy=italia jamaica japan jordan kazakhstan kenya kosovo kuwait kyrgyzstan
laos latvia lebanon lesotho liberia libya liechtenstein lithuania luxembourg macao=macau madagascar
malawi malaysia maldives mali malta mauritania mauritius mexico moldova monaco mongolia montenegro
morocco=maroc mozambique myanmar=burma namibia nepal netherlands=holland=nederland nicaragua niger
nigeria macedonia norway=norge oman pakistan palestine panama paraguay peru philippines
poland=polska portugal qatar romania russia=ussr rwanda samoa ksa senegal serbia seychelles
singapore slovakia slovenia somalia korea spain=espana sudan suriname sweden=sverige
switzerland=schweiz=suisse syria taiwan=roc tajikistan tanzania thailand togo tonga tunisia=tunisie
turkiye=turkey turkmenistan uganda ukraine uae uk=england=scotland=wales usa=us uruguay uzbekistan
vanuatu vatican venezuela vietnam yemen zambia zimbabwe
"""
COUNTRY_NAMED = {word: names for names in _WORDS.split() for word in names.split("=")}
