(define (problem up) (:domain house) (:objects ann below above top snug)
  (:init (player ann) (character ann) (at ann below) (connected below above) (connected above top)
         (connected above below) (type below snug) (type above snug) (type top snug))
  (:goal (at ann top)))
