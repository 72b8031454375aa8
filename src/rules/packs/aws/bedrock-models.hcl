# Bedrock's custom models.

# Read drops the version from the ARN if the state's has none, so only an import shows it.
rule "aws_bedrock_custom_model" {
  equivalent {
    attributes = ["base_model_identifier"]
    when       = length(split(":", value)) == 6 && startswith(live, "${value}:")
    reason     = "It names the same model, to which AWS adds the version."
  }
}
