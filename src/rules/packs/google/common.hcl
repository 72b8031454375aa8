# These mean the same on every type that has them.

rule "google_*" {
  directive {
    attributes = ["deletion_policy"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }

  read {
    attributes = ["project"]
    when       = live != "" && can(regex("^[0-9]+$", value)) != can(regex("^[0-9]+$", live))
    witness "google_project" {
      project_id = can(regex("^[0-9]+$", value)) ? live : value
    }
    confirm = contains([value, live], witness.number)
    reason  = "One is the ID of the project, and the other is its number."
  }

  identifies {
    attributes = ["self_link"]
    reason     = "It names the project as well as the object."
  }
}

# The provider never compares desired_state with the state that these types report.
rule "google_cloud_tasks_queue | google_colab_runtime | google_colab_schedule | google_datastream_stream | google_notebooks_instance | google_workbench_instance" {
  implied {
    attributes = ["desired_state"]
    when       = object.state != ""
    equals     = object.state
    guessed    = true
    reason     = "Import gives the default, whatever state the object is in."
  }

  read {
    attributes = ["desired_state"]
    when       = object.state != ""
    confirm    = value == object.state
    reason     = "The object reports that it is in this state."
  }

  unverified {
    attributes = ["desired_state"]
    when       = object.state == ""
    reason     = "The provider keeps the desired state as given, and the object reports none."
  }
}
