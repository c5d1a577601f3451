; A courier carries parcels between places. The depot stamps whatever a vehicle brings in.
(define (domain courier)
  (:requirements :strips :typing :equality :negative-preconditions :conditional-effects :action-costs)
  (:types place thing - object
          parcel vehicle - thing)
  (:constants depot - place)
  (:predicates (at ?t - thing ?p - place) (in ?p - parcel ?v - vehicle) (road ?from ?to - place)
               (closed ?p - place) (stamped ?p - parcel))
  (:functions (total-cost) - number)

  (:action drive
    :parameters (?v - vehicle ?from ?to - place)
    :precondition (and (at ?v ?from) (road ?from ?to) (not (= ?from ?to)) (not (closed ?to)))
    :effect (and (not (at ?v ?from)) (at ?v ?to) (increase (total-cost) 2)))

  (:action load
    :parameters (?p - parcel ?v - vehicle ?where - place)
    :precondition (and (at ?v ?where) (at ?p ?where))
    :effect (and (not (at ?p ?where)) (in ?p ?v)))

  (:action unload
    :parameters (?p - parcel ?v - vehicle ?where - place)
    :precondition (and (at ?v ?where) (in ?p ?v))
    :effect (and (not (in ?p ?v)) (at ?p ?where)))

  (:action check-in
    :parameters (?v - vehicle)
    :precondition (at ?v depot)
    :effect (forall (?p - parcel) (when (in ?p ?v) (stamped ?p)))))
