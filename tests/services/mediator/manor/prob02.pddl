; Any of three may be guilty, and whoever is wants the knife gone.
(define (problem murder) (:domain manor)
  (:objects ann martha - woman  julian osk - man  hall study pantry attic garden - room
            key seal - thing  pie - food  trunk - chest)
  (:init
    (player ann) (door hall study) (door hall pantry) (door study attic) (door hall garden)
    (at trunk pantry) (locked trunk) (opens key trunk) (in letter trunk) (at ann hall)
    (at martha study) (at julian hall) (at osk hall) (at knife attic) (at pie garden)
    (oneof (guilty martha) (guilty julian) (guilty osk))
    (oneof (at key attic) (at key garden) (at key pantry))
    (intends martha (has martha letter)))
  (:goal (and (solved) (not (locked trunk)))))
