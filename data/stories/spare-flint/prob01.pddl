; Mira has brought the matches up to the keeper. If she throws them into the sea, he remembers the
; flint in the cellar.
(define (problem dusk)
  (:domain spare-flint)
  (:objects mira osk - character
            gallery kitchen cellar - location
            matches flint - item
            lantern - lamp)
  (:init
    (player mira) (inventory) (at mira gallery) (has mira matches)
    (keeper osk) (at osk gallery)
    (at lantern gallery) (over-the-sea gallery)
    (at flint cellar)
    (makes-fire matches) (makes-fire flint)
    (connected gallery kitchen) (connected kitchen gallery)
    (connected kitchen cellar) (connected cellar kitchen))
  (:goal (lit lantern)))
