rule "google_contact_center_insights_qa_scorecard" {
  id = (
    config.project == null
    ? "${config.location}/${config.qa_scorecard_id}"
    : "projects/${config.project}/locations/${config.location}/qaScorecards/${config.qa_scorecard_id}"
  )
}

rule "google_contact_center_insights_qa_scorecard_revision" {
  id = (
    config.project == null
    ? "${config.location}/${config.qa_scorecard}/${config.qa_scorecard_revision_id}"
    : "projects/${config.project}/locations/${config.location}/qaScorecards/${config.qa_scorecard}/revisions/${config.qa_scorecard_revision_id}"
  )
}
