sleuth hats 1
players: Ann, Ben, Cleo
me: Ann
rename: rough = sandpaper

Ann lifts 3: lutin fur, hat cork
Ann tries 7: lutin cork; takes  # the hat of 7 moves onto 3
Ben lifts 5: lutin felt
Ben tries 2: lutin wood, hat silk; misses
Cleo lifts 10: lutin foam, hat foam; takes
Ann lifts 2: lutin wood, hat rough
Ann tries 9: lutin velvet
Ben lifts 12: lutin metal
Ben tries 5: lutin felt; takes
Ann lifts 9: lutin velvet, hat fur?  # Cleo skipped her turn
Ann tries 1: lutin wool
Ben lifts 6: lutin rubber
Ben tries 12: lutin metal
hats swapped 6, 12
Cleo lifts 4: lutin sandpaper
Cleo tries 1: lutin wool
Cleo passes
