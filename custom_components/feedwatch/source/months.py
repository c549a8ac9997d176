"""The names of the months in the main European languages."""
# ruff: noqa: RUF001

# A name may be shortened to three letters or more. Croatian `lipnja`, `srpnja` and `listopada` are
# here because they clash: the last is also Polish for November, and so means nothing for certain.
_NAMES = {
    "Jan": "january januar januari jänner janvier enero gener gennaio janeiro ianuarie tammikuuta "
    "stycznia styczeń ledna leden január января январь січня ιανουαρίου ocak",
    "Feb": "february februar februari février fevrier febrero febbraio fevereiro februarie "
    "helmikuuta lutego luty února únor február февраля февраль лютого φεβρουαρίου şubat",
    "Mar": "march märz maerz mrz maart mrt mars marts marzo março marco martie maaliskuuta "
    "marca marzec března březen március марта березня μαρτίου",
    "Apr": "april aprile aprilie avril abril huhtikuuta kwietnia kwiecień dubna duben április "
    "апреля апрель квітня απριλίου nisan",
    "May": "may mai mei maj maja mayo maggio maio maig toukokuuta května květen május "
    "мая май травня μαΐου mayıs",
    "Jun": "june juni juin junio giugno junho juny iunie kesäkuuta czerwca czerwiec června červen "
    "június июня июнь червня ιουνίου haziran lipnja",
    "Jul": "july juli juillet julio juliol luglio julho iulie heinäkuuta lipca lipiec července "
    "július июля июль липня ιουλίου temmuz srpnja",
    "Aug": "august augusti augustus août aout agosto elokuuta sierpnia sierpień srpna srpen "
    "augusztus августа серпня αυγούστου ağustos",
    "Sep": "september septembre septembrie septiembre setiembre settembre setembro setembre "
    "syyskuuta września wrzesień září szeptember сентября сентябрь вересня σεπτεμβρίου eylül",
    "Oct": "october oktober octobre octombrie octubre ottobre outubro lokakuuta października "
    "říjen října október октября октябрь жовтня οκτωβρίου ekim listopada",
    "Nov": "november novembre noiembrie noviembre novembro marraskuuta listopada listopadu "
    "ноября ноябрь листопада νοεμβρίου kasım",
    "Dec": "december dezember desember décembre decembre decembrie diciembre dicembre dezembro "
    "desembre joulukuuta grudnia grudzień prosince prosinec декабря декабрь грудня "
    "δεκεμβρίου aralık",
}


def _by_spelling() -> dict[str, str]:
    meanings: dict[str, set[str]] = {}
    for month, names in _NAMES.items():
        for name in names.split():
            for length in range(3, len(name) + 1):
                meanings.setdefault(name[:length], set()).add(month)
    certain = {spelling: months.pop() for spelling, months in meanings.items() if len(months) == 1}
    return certain | {"mar": "Mar", "červen": "Jun"}


MONTHS = _by_spelling()
"""The English abbreviation for each spelling, in lower case, that can mean only one month."""
