"""What every feature and both front ends share: requests, replies, declarations and the engine."""
