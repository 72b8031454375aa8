rule "google_edgenetwork_interconnect_attachment" {
  id = (
    config.project == null
    ? "${config.location}/${config.zone}/${config.interconnect_attachment_id}"
    : "projects/${config.project}/locations/${config.location}/zones/${config.zone}/interconnectAttachment/${config.interconnect_attachment_id}"
  )
}

rule "google_edgenetwork_network" {
  id = (
    config.project == null
    ? "${config.location}/${config.zone}/${config.network_id}"
    : "projects/${config.project}/locations/${config.location}/zones/${config.zone}/networks/${config.network_id}"
  )
}

rule "google_edgenetwork_subnet" {
  id = (
    config.project == null
    ? "${config.location}/${config.zone}/${config.subnet_id}"
    : "projects/${config.project}/locations/${config.location}/zones/${config.zone}/subnets/${config.subnet_id}"
  )
}
