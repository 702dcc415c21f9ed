; A house of people who want things, for the tests of motives and of facts left open.
(define (domain manor)
  (:requirements :adl :domain-axioms :intentionality)
  (:types woman man - character  character room thing chest - object  food - thing)
  (:constants knife letter - thing)
  (:predicates
    (player ?who - character) (door ?a ?b - room) (at ?what - object ?where - room)
    (has ?who - character ?what - thing) (in ?what - thing ?chest - chest)
    (locked ?chest - chest) (opens ?key - thing ?chest - chest) (fed ?who - character)
    (burnt ?what - thing) (guilty ?who - character) (stained ?who - character)
    (searched ?who - character) (accused) (solved))

  (:action go :parameters (?who - character ?from ?to - room) :agents (?who)
    :precondition (and (at ?who ?from) (or (door ?from ?to) (door ?to ?from)))
    :effect (and (not (at ?who ?from)) (at ?who ?to)))

  (:action take :parameters (?who - character ?what - thing ?where - room) :agents (?who)
    :precondition (and (at ?who ?where) (at ?what ?where))
    :effect (and (not (at ?what ?where)) (has ?who ?what)))

  (:action drop :parameters (?who - character ?what - thing ?where - room) :agents (?who)
    :precondition (and (at ?who ?where) (has ?who ?what))
    :effect (and (not (has ?who ?what)) (at ?what ?where)))

  (:action borrow :parameters (?who ?from - character ?what - thing ?where - room)
    :agents (?who) :consent (?from)
    :precondition (and (not (= ?who ?from)) (at ?who ?where) (at ?from ?where) (has ?from ?what))
    :effect (and (not (has ?from ?what)) (has ?who ?what)))

  (:action unlock :parameters (?who - character ?chest - chest ?key - thing ?where - room)
    :agents (?who)
    :precondition (and (at ?who ?where) (at ?chest ?where) (locked ?chest)
                       (has ?who ?key) (opens ?key ?chest))
    :effect (not (locked ?chest)))

  (:action lift :parameters (?who - character ?what - thing ?chest - chest ?where - room)
    :agents (?who)
    :precondition (and (at ?who ?where) (at ?chest ?where) (in ?what ?chest) (not (locked ?chest)))
    :effect (and (not (in ?what ?chest)) (has ?who ?what)))

  (:action eat :parameters (?who - character ?what - food) :agents (?who)
    :precondition (has ?who ?what)
    :effect (and (not (has ?who ?what)) (fed ?who)))

  (:action burn :parameters (?who - character ?what - thing) :agents (?who)
    :precondition (has ?who ?what)
    :effect (and (not (has ?who ?what)) (burnt ?what)))

  (:action search :parameters (?who ?suspect - character ?where - room) :agents (?who)
    :precondition (and (player ?who) (not (player ?suspect)) (not (searched ?suspect))
                       (at ?who ?where) (at ?suspect ?where))
    :effect (and (searched ?suspect) (when (guilty ?suspect) (stained ?suspect))))

  (:action accuse :parameters (?who ?suspect - character ?where - room) :agents (?who)
    :precondition (and (player ?who) (not (player ?suspect)) (not (accused))
                       (at ?who ?where) (at ?suspect ?where))
    :effect (and (accused) (when (guilty ?suspect) (solved))))

  (:axiom :vars (?who - character)
    :context (and (guilty ?who) (not (intends ?who (burnt knife))))
    :implies (intends ?who (burnt knife))))
