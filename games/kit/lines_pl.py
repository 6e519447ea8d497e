"""The checkpoint lines in Polish, their source. docs/compass.md has the rules for writing them."""

LINES = {
    ("halfway", ""): [
        ("Połowa za Tobą", "reszta zajmie Ci około {minutes}\u00a0min."),
        ("Półmetek", "w tym tempie skończysz za mniej więcej {minutes}\u00a0min."),
        ("Teraz już z górki", "druga połowa potrwa około {minutes}\u00a0min."),
    ],
    ("closeness", "single"): [
        ("Wskazówka idzie w górę", "na razie masz wysoki wynik na skali „{orientation}”."),
        ("Coś się tu rysuje", "skala „{orientation}” zbiera u Ciebie sporo punktów."),
        ("Rzut oka na licznik", "jak dotąd plasujesz się wysoko na skali „{orientation}”."),
    ],
    ("closeness", "double"): [
        ("Szala się przechyla", "strona „{leading}” na razie przeważa nad stroną „{other}”."),
        ("Przeciąganie liny trwa", "strona „{leading}” ciągnie mocniej niż strona „{other}”."),
        ("Stan na teraz", "bliżej Ci do strony „{leading}” niż do strony „{other}”."),
    ],
    ("trait", ""): [
        ("Nowość w Twoim profilu", "na tym etapie masz już cechę „{trait}”."),
        ("Odpowiedzi składają się w całość", "wyłania się z nich cecha „{trait}”."),
        ("Coś do kolekcji", "trafia do Ciebie cecha „{trait}”."),
    ],
    ("path", "some"): [
        ("Igła nie stoi w miejscu", "Twoja trasa biegnie na razie przez {count} ćwiartki kompasu."),
        ("Z dziennika podróży", "masz już za sobą {count} ćwiartki kompasu."),
        ("Mapa się zapełnia", "Twój ślad przecina {count} ćwiartki kompasu."),
    ],
    ("path", "all"): [
        ("Podróż dookoła kompasu", "Twoja trasa prowadzi przez wszystkie cztery ćwiartki."),
        ("Komplet pieczątek", "quiz jeszcze trwa, a Ty znasz już każdą ćwiartkę kompasu."),
        ("Koniec białych plam", "na tym etapie Twój ślad widać we wszystkich ćwiartkach."),
    ],
    ("stats", "for"): [
        ("Kameralne grono", "tezę „{thesis}” popiera, tak jak Ty, {percent}% osób."),
        ("Rzadka odpowiedź", "zgadzasz się z tezą „{thesis}”, podobnie jak {percent}% osób."),
        ("Mało kto mówi tu „tak”", "mówisz to Ty i {percent}% osób. Chodzi o tezę „{thesis}”."),
    ],
    ("stats", "against"): [
        ("Pod prąd", "tezę „{thesis}” odrzuca, tak jak Ty, {percent}% osób."),
        ("Rzadki sprzeciw", "nie zgadzasz się z tezą „{thesis}”, podobnie jak {percent}% osób."),
        ("Mało kto mówi tu „nie”", "mówisz to Ty i {percent}% osób. Chodzi o tezę „{thesis}”."),
    ],
    ("side puzzle", "ask"): [
        ("Mała zagadka", "jak myślisz, do której strony jest Ci na razie bliżej?"),
        ("Teraz Ty typujesz", "która strona prowadzi w Twoich odpowiedziach?"),
        ("Chwila dla intuicji", "zgadnij, na którą stronę przechyla się Twoja szala."),
    ],
    ("side puzzle", "hit"): [
        ("Trafiasz", "na razie prowadzi u Ciebie strona „{leading}”."),
        ("Zgadza się", "Twoje odpowiedzi też wskazują stronę „{leading}”."),
        ("Przeczucie się sprawdza", "bliżej Ci właśnie do strony „{leading}”."),
    ],
    ("side puzzle", "miss"): [
        ("A to ciekawe", "na razie bliżej Ci do strony „{leading}”."),
        ("Niespodzianka", "Twoje odpowiedzi wskazują stronę „{leading}”."),
        ("Zwrot akcji", "na prowadzeniu jest u Ciebie strona „{leading}”."),
    ],
    ("character puzzle", "ask"): [
        ("Ktoś stoi tuż obok", "zgadnij, która postać jest w tej chwili najbliżej Ciebie."),
        ("Rozejrzyj się po kompasie", "do której postaci jest Ci najbliżej?"),
        ("Zagadka z sąsiedztwa", "jak myślisz, która postać mieszka najbliżej Ciebie?"),
    ],
    ("character puzzle", "hit"): [
        ("W samo sedno", "w tej chwili najbliżej Ciebie stoi {position}."),
        ("Tak jest", "oto postać najbliższa Twoim odpowiedziom: {position}."),
        ("Zagadka rozwiązana", "po sąsiedzku z Tobą mieszka {position}."),
    ],
    ("character puzzle", "miss"): [
        ("Tajemnica trwa", "na razie bliżej Ci do innej postaci, a resztę zdradzą wyniki."),
        ("To ktoś inny", "najbliższą Ci postać poznasz w wynikach."),
        ("Trop prowadzi gdzie indziej", "wyniki pokażą, kto stoi najbliżej Ciebie."),
    ],
}
