rule "google_bigquery_bi_reservation" {
  id = (
    config.project == null
    ? config.location
    : "projects/${config.project}/locations/${config.location}/biReservation"
  )
}

rule "google_bigquery_reservation" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/reservations/${config.name}"
  )
}

rule "google_bigquery_reservation_group" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/reservationGroups/${config.name}"
  )
}
