rule "aws_gamelift_build" {
  assumed {
    attributes = ["storage_location"]
    reason     = "GameLift copies the build at creation, and the provider never reads back from where."
  }
}

rule "aws_gamelift_fleet" {
  unverified {
    attributes = ["runtime_configuration"]
    reason     = "AWS stores this setting, but the provider never reads it back."
  }
}

rule "aws_gamelift_game_server_group" {
  unverified {
    attributes = ["vpc_subnets"]
    reason     = "AWS stores this setting, but the provider never reads it back."
  }
}

rule "aws_gamelift_script" {
  unverified {
    attributes = ["zip_file"]
    reason     = "The provider does not compare the file with the live script."
  }
  unchecked {
    attributes = ["zip_file"]
    when       = false
    reason     = "It is one of several ways to supply the same content, so leaving it out hides nothing."
  }
}
