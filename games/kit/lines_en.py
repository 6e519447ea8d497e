"""The checkpoint lines in English. Each stands for the Polish line at the same position."""

LINES = {
    ("halfway", ""): [
        ("Half down, half to go", "the rest should take you about {minutes}\u00a0min."),
        ("Half-time", "at this pace you will be done in roughly {minutes}\u00a0min."),
        ("Over the hump", "expect the second half to last around {minutes}\u00a0min."),
    ],
    ("closeness", "single"): [
        ("The needle is climbing", "so far you score high on the “{orientation}” scale."),
        ("A pattern is forming", "you are piling up points on the “{orientation}” scale."),
        ("A glance at the dial", "your answers so far put you high on the “{orientation}” scale."),
    ],
    ("closeness", "double"): [
        ("The balance is tipping", "for now, the “{leading}” side outweighs the “{other}” side."),
        ("Tug of war", "the “{leading}” side is pulling harder than the “{other}” side."),
        ("As things stand", "you are nearer the “{leading}” side than the “{other}” side."),
    ],
    ("trait", ""): [
        ("New on your profile", "at this point you have the trait “{trait}”."),
        ("It all adds up", "your answers bring out the trait “{trait}”."),
        ("One for the collection", "you pick up the trait “{trait}”."),
    ],
    ("path", "some"): [
        ("On the move", "so far your route runs through {count} quadrants of the compass."),
        ("From your travel log", "you have set foot in {count} quadrants of the compass."),
        ("The map is filling in", "your trail crosses {count} quadrants of the compass."),
    ],
    ("path", "all"): [
        ("The grand tour", "your route takes in all four quadrants of the compass."),
        ("A passport full of stamps", "with questions still to go, you have seen every quadrant."),
        ("No blanks left on the map", "at this point your trail shows in every quadrant."),
    ],
    ("stats", "for"): [
        ("A small club", "like you, {percent}% of people agree with the statement “{thesis}”."),
        ("A rare answer", "you back the statement “{thesis}”, as do {percent}% of people."),
        ("Few say yes to this one", "you and {percent}% of people do. It reads: “{thesis}”."),
    ],
    ("stats", "against"): [
        ("Against the tide", "like you, {percent}% of people reject the statement “{thesis}”."),
        ("A rare objection", "you dispute the statement “{thesis}”, as do {percent}% of people."),
        ("Few say no to this one", "you and {percent}% of people do. It reads: “{thesis}”."),
    ],
    ("side puzzle", "ask"): [
        ("A quick riddle", "which side do you think you are nearer so far?"),
        ("Your call", "which side is ahead in your answers?"),
        ("Go with your gut", "guess which way your balance is tipping."),
    ],
    ("side puzzle", "hit"): [
        ("Spot on", "for now, the “{leading}” side is in the lead."),
        ("You called it", "your answers point to the “{leading}” side too."),
        ("The hunch holds", "you are indeed nearer the “{leading}” side."),
    ],
    ("side puzzle", "miss"): [
        ("Now that is interesting", "so far you are nearer the “{leading}” side."),
        ("Surprise", "your answers point to the “{leading}” side."),
        ("Plot twist", "it is the “{leading}” side that has the lead."),
    ],
    ("character puzzle", "ask"): [
        ("You have company", "guess which character is nearest to you right now."),
        ("Look around the compass", "which character are you closest to?"),
        ("Meet the neighbours", "which character do you think lives next door to you?"),
    ],
    ("character puzzle", "hit"): [
        ("Bullseye", "right now, nobody stands nearer to you than {position}."),
        ("That is the one", "here is the character closest to your answers: {position}."),
        ("Riddle solved", "{position} lives next door to you."),
    ],
    ("character puzzle", "miss"): [
        ("The mystery goes on", "for now another character is nearer, and the results will tell."),
        ("It is someone else", "you will meet your nearest character in the results."),
        ("The trail leads elsewhere", "the results will show who stands closest to you."),
    ],
}
