; The base has a loop now, and two guards. The card is in the armory, and only Fox's own pass
; opens the gate.
(define (problem the-base-again)
  (:domain base-case)
  (:objects jane fox sergeant corporal - character
            gatehouse hub mess dorm armory cell outside backroom cavern - location
            mess-door dorm-door armory-door cell-door gate hatch - door
            card pass - card
            computer - computer)
  (:init
    (player jane) (inventory) (camera rooms)
    (type jane hero) (at jane gatehouse)
    (type fox prisoner) (at fox cell) (tied fox)
    (type sergeant guard) (at sergeant dorm) (beat sergeant dorm) (beat sergeant hub)
    (type corporal guard) (at corporal mess) (beat corporal mess) (beat corporal dorm)

    (type gatehouse base)
    (type hub base)
    (type mess base)
    (type dorm base)
    (type armory base)
    (type cell base)
    (type outside sand) (exit outside)
    (type backroom specialbase)
    (type cavern cave) (freedom cavern)

    (connected gatehouse hub) (connected hub gatehouse)
      (nodoor gatehouse hub) (nodoor hub gatehouse)
    (connected hub mess) (connected mess hub)
      (between mess-door hub mess) (between mess-door mess hub)
    (connected mess dorm) (connected dorm mess)
      (nodoor mess dorm) (nodoor dorm mess)
    (connected dorm hub) (connected hub dorm)
      (between dorm-door dorm hub) (between dorm-door hub dorm)
    (connected mess armory) (connected armory mess)
      (between armory-door mess armory) (between armory-door armory mess)
    (connected hub cell) (connected cell hub)
      (between cell-door hub cell) (between cell-door cell hub)
      (locked cell-door)
    (connected gatehouse outside) (connected outside gatehouse)
      (between gate gatehouse outside) (between gate outside gatehouse)
      (locked gate)
    (connected armory backroom) (connected backroom armory)
      (nodoor armory backroom) (nodoor backroom armory)
    (connected backroom cavern) (connected cavern backroom)
      (between hatch backroom cavern) (between hatch cavern backroom)
      (locked hatch)

    (type card keycard) (at card armory) (opens card cell-door)
    (type pass keycard) (has fox pass) (opens pass gate)
    (type computer terminal) (at computer backroom))
  (:goal (and (at fox outside) (at jane outside)
              (or (at sergeant hub) (tied sergeant) (not (alarm)))
              (or (at corporal dorm) (tied corporal) (not (alarm))))))
