"""What stands beside a number, in both languages: signs, currencies, scales, units and months."""

SIGNS = "-−+±"
DIGITS = r"[0-9]++(?:[.,][0-9]++)*+"
"""The pattern of a number with either language's separators."""

_CURRENCIES = """\
$, dollar, dollars, đô la, đô - la, đô-la, đôla, đô
us$, usd$, u.s.$, usd, us dollar, us dollars, u.s. dollars, đô la mỹ, đô - la mỹ, đôla mỹ, đô mỹ
a$, au$, aud$, aud, australian dollar, australian dollars, đô la úc, đôla úc, đô úc
c$, ca$, cad$, cdn$, cad, canadian dollar, canadian dollars, đô la canada, đô canada
nz$, nzd$, nzd, new zealand dollars, đô la new zealand, đô new zealand
hk$, hkd$, hkd, hong kong dollars, đô la hồng kông, đô hồng kông
s$, sg$, sgd$, sgd, singapore dollars, đô la singapore, đô singapore
nt$, twd, taiwan dollars, đài tệ
r$, brl, reais
€, eur, euro, euros, ơ-rô
£, gbp, pound, pounds, bảng anh, bảng
¥, jpy, yen, yên nhật, yên
₫, vnd, vnđ, dong, đồng, đ
₩, krw
₹, inr, rupee, rupees, rupi
cny, rmb, yuan, nhân dân tệ, ndt"""
_SCALES = """\
thousand, nghìn, ngàn
million, triệu
billion, tỷ, tỉ
trillion, nghìn tỷ, nghìn tỉ, ngàn tỷ, ngàn tỉ"""
CURRENCY_NAMES = [row.split(", ") for row in _CURRENCIES.split("\n")]
"""A row for each currency, in lower case. It starts with the usual sign."""
SCALE_NAMES = [row.split(", ") for row in _SCALES.split("\n")]
"""A row for each power of a thousand. It starts with the usual English and Vietnamese names."""

CURRENCY_SIGNS = "$¢£¥" + "".join(map(chr, range(ord("₠"), 0x20C1)))
DOLLAR_COUNTRIES = frozenset(
    name[:-1].upper()
    for row in CURRENCY_NAMES
    for name in row
    if name[1:] == "$" or name[2:] == "$"
)
"""The letters before the sign in `US$` and `A$`."""
CURRENCY = rf"(?:{'|'.join(sorted(DOLLAR_COUNTRIES))})\$|[{CURRENCY_SIGNS}]"
"""The pattern of a currency's sign."""

SCALES = {name: 1000**power for power, row in enumerate(SCALE_NAMES, 1) for name in row}
SHORT_SCALES = {"k": "thousand", "m": "million", "mn": "million", "b": "billion", "bn": "billion"}
"""They are scales after money, as in `$5m`."""

_UNITS = """% ‰ ° °C °F km m cm mm µm μm nm km² m² cm² m³ cm³ km2 m2 cm2 m3 cm3 ha ft km/h m/s mph
kph kg g mg µg μg lb lbs oz ml mL mW kW MW GW kWh MWh GWh TWh mV kV mA mAh Hz kHz MHz GHz kB KB MB
GB TB KiB MiB GiB kbps Mbps Gbps dB ms µs μs ns kPa MPa kcal ppm rpm px ₫"""
UNITS = frozenset(_UNITS.split())

_MONTHS = "january february march april may june july august september october november december"
MONTHS = {
    name: number for number, month in enumerate(_MONTHS.split(), 1) for name in (month, month[:3])
} | {"sept": 9}
"""The number of each English name, full or short."""
