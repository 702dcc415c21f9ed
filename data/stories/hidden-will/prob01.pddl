; While Ada comes in from the garden, Grice hides the will in the study's desk. If she burns the
; desk unopened, he never did. If she has seen the will in it, that can no longer be so.
(define (problem the-reading)
  (:domain hidden-will)
  (:objects ada grice - character
            garden hall study library attic pantry - location
            will - item
            desk trunk - furniture)
  (:init
    (player ada) (inventory) (at ada garden)
    (servant grice) (at grice study) (has grice will)
    (at desk study) (closed desk)
    (at trunk attic) (closed trunk)
    (connected garden hall) (connected hall garden)
    (connected hall study) (connected study hall)
    (connected hall library) (connected library hall)
    (connected library attic) (connected attic library)
    (connected hall pantry) (connected pantry hall)
    (passage study pantry) (passage pantry study)
    (passage pantry attic) (passage attic pantry))
  (:goal (and (has ada will) (at grice pantry))))
