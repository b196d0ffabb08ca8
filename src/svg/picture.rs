//! Shapes and text on a white page.

use std::fmt::Display;

use svg::Document;
use svg::node::Node;
use svg::node::element::{Circle, Group, Polyline, Rectangle, Text, Title};

use crate::formats::text::printable;

/// A point of the picture: (x, y) from the top left.
pub(crate) type Spot = (f64, f64);

/// The part of a text that is placed at the given point.
#[derive(Clone, Copy)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

/// Shapes on white, each above the one before.
#[derive(Default)]
pub(crate) struct Picture(Group);

impl Picture {
    pub fn rectangle(&mut self, (x, y): Spot, (width, height): (f64, f64), colour: &str) {
        let corner = Rectangle::new().set("x", x).set("y", y);
        let sized = corner.set("width", width).set("height", height);
        self.0.append(sized.set("fill", colour));
    }

    pub fn disc(&mut self, (x, y): Spot, radius: f64, colour: &str) {
        let circle = Circle::new().set("cx", round(x)).set("cy", round(y));
        self.0.append(circle.set("r", radius).set("fill", colour));
    }

    pub fn line(&mut self, corners: &[Spot], colour: &str, width: f64) {
        let corners: Vec<_> = corners.iter().map(|&(x, y)| (round(x), round(y))).collect();
        let line = Polyline::new()
            .set("points", corners)
            .set("fill", "none")
            .set("stroke", colour)
            .set("stroke-width", width)
            .set("stroke-linecap", "round");
        self.0.append(line);
    }

    /// `y` is the middle of the letters' height.
    pub fn text(&mut self, (x, y): Spot, anchor: Anchor, words: impl Display, colour: &str) {
        let anchor = match anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        let text = Text::new(printable(&words.to_string()))
            .set("x", round(x))
            .set("y", round(y))
            .set("dy", ".35em")
            .set("text-anchor", anchor)
            .set("fill", colour);
        self.0.append(text);
    }

    pub fn finish(self, title: &str, (width, height): (f64, f64)) -> String {
        let background = Rectangle::new().set("width", width).set("height", height);
        let document = Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", width)
            .set("height", height)
            .set("font-family", "sans-serif")
            .set("font-size", 13)
            .add(Title::new(printable(title)))
            .add(background.set("fill", "white"))
            .add(self.0);
        format!("{document}\n")
    }
}

fn round(length: f64) -> f64 {
    (length * 10.0).round() / 10.0
}
