A rainy Sunday. This file is frozen: version 1 must always mean the same.
sleuth hats 1
players: Ann, Mary Jane, Zoé
me: Ann
lutins: 7
slip: 10%
rename: hard and smooth = wood

Ann lifts 3: lutin fur, hat cork
Ann tries 7: lutin Cork; takes  # the hat of 7 moves to 3
Mary Jane lifts 5: lutin felt
Mary Jane tries 2: lutin wood, hat silk; misses
Zoé lifts 1
Zoé passes
Zoé tries 4; passes
Ann lifts 6: hat hard and smooth?
Ann tries 5
hats swapped 1, 4
zoe soulève 2 : lutin wood.
Zoé rate : chapeau fur
Mary lifts 4: lutin sand
Mary takes
hats mixed 2, 3
Ann lifts 3: hat felt
Ann tries 1
