"""A Home Assistant to try Feedwatch in."""
