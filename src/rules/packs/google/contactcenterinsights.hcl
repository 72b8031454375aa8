rule "google_contact_center_insights_assessment_rule" {
  read {
    attributes = ["assessment_rule_id"]
    confirm    = value == basename(object.name)
    reason     = "It is the last part of the name that Google Cloud reports."
  }
}

rule "google_contact_center_insights_auto_labeling_rule" {
  read {
    attributes = ["auto_labeling_rule_id"]
    confirm    = value == basename(object.name)
    reason     = "It is the last part of the name that Google Cloud reports."
  }
}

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
