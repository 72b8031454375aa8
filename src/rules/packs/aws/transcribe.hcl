rule "aws_transcribe_medical_vocabulary" {
  unverified {
    attributes = ["vocabulary_file_uri"]
    reason     = "The provider does not compare it with the live words."
  }
}

rule "aws_transcribe_vocabulary" {
  unverified {
    attributes = ["phrases", "vocabulary_file_uri"]
    reason     = "The provider does not compare it with the live words."
  }
  unchecked {
    attributes = ["phrases", "vocabulary_file_uri"]
    when       = false
    reason     = "It is one of several ways to supply the same content, so leaving it out hides nothing."
  }
}

rule "aws_transcribe_vocabulary_filter" {
  unverified {
    attributes = ["vocabulary_filter_file_uri", "words"]
    reason     = "The provider does not compare it with the live words."
  }
  unchecked {
    attributes = ["vocabulary_filter_file_uri", "words"]
    when       = false
    reason     = "It is one of several ways to supply the same content, so leaving it out hides nothing."
  }
}
