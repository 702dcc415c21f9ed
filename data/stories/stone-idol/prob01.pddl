; If Noor lifts the idol with no wedge, the trap turns out never to have worked.
(define (problem the-shrine)
  (:domain stone-idol)
  (:objects noor - character
            camp tunnel shrine - location
            idol peg - item
            altar - plinth)
  (:init
    (player noor) (inventory) (at noor tunnel)
    (at peg camp) (wedge peg)
    (at altar shrine) (on idol altar) (trapped altar)
    (connected camp tunnel) (connected tunnel camp)
    (connected tunnel shrine) (connected shrine tunnel))
  (:goal (and (has noor idol) (at noor camp))))
