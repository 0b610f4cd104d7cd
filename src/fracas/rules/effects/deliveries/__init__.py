"""The powers by which a creature brings an outcome about: a hit, a grip, a breath, a gaze or a missile."""
