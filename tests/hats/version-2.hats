Bedtime. This file is frozen: version 2 must always mean the same.
sleuth hats 2
players: Papa, Zoé, Léo
me: Papa
lutins: 6
textures: no
advice: close
hints: Zoé = side, Léo = two

Papa lifts 1
Papa tries 4; takes
Zoé lifts 2
Zoé tries 3; misses
Léo lifts 2
Léo tries 5; passes
