; The card lies in the hub, Fox is in the cell, and one guard patrols the dorm until the alarm
; brings him to the hub. The computer is behind the dorm.
(define (problem the-base)
  (:domain base-case)
  (:objects jane fox sergeant - character
            hub cell dorm gatehouse outside backroom cavern - location
            cell-door dorm-door gate hatch - door
            card - card
            computer - computer)
  (:init
    (player jane) (inventory) (camera rooms)
    (type jane hero) (at jane hub)
    (type fox prisoner) (at fox cell) (tied fox)
    (type sergeant guard) (at sergeant dorm) (beat sergeant dorm) (beat sergeant hub)

    (type hub base)
    (type cell base)
    (type dorm base)
    (type gatehouse base)
    (type outside woods) (exit outside)
    (type backroom specialbase)
    (type cavern cave) (freedom cavern)

    (connected hub cell) (connected cell hub)
      (between cell-door hub cell) (between cell-door cell hub)
      (locked cell-door)
    (connected hub dorm) (connected dorm hub)
      (between dorm-door hub dorm) (between dorm-door dorm hub)
    (connected hub gatehouse) (connected gatehouse hub)
      (nodoor hub gatehouse) (nodoor gatehouse hub)
    (connected gatehouse outside) (connected outside gatehouse)
      (between gate gatehouse outside) (between gate outside gatehouse)
      (locked gate)
    (connected dorm backroom) (connected backroom dorm)
      (nodoor dorm backroom) (nodoor backroom dorm)
    (connected backroom cavern) (connected cavern backroom)
      (between hatch backroom cavern) (between hatch cavern backroom)
      (locked hatch)

    (type card keycard) (at card hub) (opens card cell-door) (opens card gate)
    (type computer terminal) (at computer backroom))
  (:goal (and (at fox outside) (at jane outside)
              (or (at sergeant hub) (tied sergeant) (not (alarm))))))
