rule "aws_ivs_playback_key_pair" {
  unverified {
    attributes = ["public_key"]
    reason     = "AWS reports only a fingerprint of the key."
  }
}
