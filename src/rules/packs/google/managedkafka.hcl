rule "google_managed_kafka_acl" {
  id = "projects/${config.project}/locations/${config.location}/clusters/${config.cluster}/acls/${config.acl_id}"
}

rule "google_managed_kafka_cluster" {
  id = (
    config.project == null
    ? "${config.location}/${config.cluster_id}"
    : "projects/${config.project}/locations/${config.location}/clusters/${config.cluster_id}"
  )
}

rule "google_managed_kafka_connect_cluster" {
  id = (
    config.project == null
    ? "${config.location}/${config.connect_cluster_id}"
    : "projects/${config.project}/locations/${config.location}/connectClusters/${config.connect_cluster_id}"
  )
}

rule "google_managed_kafka_connector" {
  id = (
    config.project == null
    ? "${config.location}/${config.connect_cluster}/${config.connector_id}"
    : "projects/${config.project}/locations/${config.location}/connectClusters/${config.connect_cluster}/connectors/${config.connector_id}"
  )
}

rule "google_managed_kafka_topic" {
  id = (
    config.project == null
    ? "${config.location}/${config.cluster}/${config.topic_id}"
    : "projects/${config.project}/locations/${config.location}/clusters/${config.cluster}/topics/${config.topic_id}"
  )
}
