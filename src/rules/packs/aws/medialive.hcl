rule "aws_medialive_channel" {
  unverified {
    attributes = ["start_channel"]
    reason     = "The provider does not report whether the channel is running."
  }
  unverified {
    attributes = [
      "encoder_settings.audio_descriptions.audio_watermark_settings",
      "encoder_settings.audio_descriptions.codec_settings.pass_through_settings",
      "encoder_settings.caption_descriptions.destination_settings.arib_destination_settings",
      "encoder_settings.caption_descriptions.destination_settings.embedded_destination_settings",
      "encoder_settings.caption_descriptions.destination_settings.embedded_plus_scte20_destination_settings",
      "encoder_settings.caption_descriptions.destination_settings.rtmp_caption_info_destination_settings",
      "encoder_settings.caption_descriptions.destination_settings.scte20_plus_embedded_destination_settings",
      "encoder_settings.caption_descriptions.destination_settings.scte27_destination_settings",
      "encoder_settings.caption_descriptions.destination_settings.smpte_tt_destination_settings",
      "encoder_settings.caption_descriptions.destination_settings.teletext_destination_settings",
      "encoder_settings.motion_graphics_configuration.motion_graphics_settings",
      "encoder_settings.output_groups.output_group_settings.multiplex_group_settings",
      "encoder_settings.output_groups.outputs.output_settings.archive_output_settings.container_settings.raw_settings",
      "encoder_settings.output_groups.outputs.output_settings.hls_output_settings.hls_settings.frame_capture_hls_settings",
      "encoder_settings.output_groups.outputs.output_settings.media_package_output_settings",
      "encoder_settings.video_descriptions.codec_settings.h264_settings.softness",
      "encoder_settings.video_descriptions.codec_settings.h265_settings.color_space_settings.color_space_passthrough_settings",
      "encoder_settings.video_descriptions.codec_settings.h265_settings.color_space_settings.dolby_vision81_settings",
      "encoder_settings.video_descriptions.codec_settings.h265_settings.color_space_settings.rec601_settings",
      "encoder_settings.video_descriptions.codec_settings.h265_settings.color_space_settings.rec709_settings",
      "input_attachments.input_settings.caption_selector.selector_settings.arib_source_settings",
      "input_attachments.input_settings.video_selector",
      "vpc.public_address_allocation_ids",
    ]
    reason = "MediaLive stores this setting, but the provider does not report it."
  }
}

rule "aws_medialive_input" {
  unverified {
    attributes = ["destinations", "vpc"]
    reason     = "AWS stores this setting, but the provider never reads it back."
  }
}

rule "aws_medialive_multiplex" {
  unverified {
    attributes = ["start_multiplex"]
    reason     = "The provider does not report whether the multiplex is running."
  }
}
