rule "google_bigquery_bi_reservation" {
  id = (
    config.project == null
    ? config.location
    : "projects/${config.project}/locations/${config.location}/biReservation"
  )
}

rule "google_bigquery_capacity_commitment" {
  directive {
    attributes = ["enforce_single_admin_project_per_org"]
    reason     = "Only steers the request that creates the object; Google Cloud does not store it."
  }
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
