//! The colony's history as one web page, which needs nothing beside it. Every name and sentence goes through [`text`].

use html_escape::encode_text as text;

use crate::base::text::clip;
use crate::inspect::lives::{self, Passage, Section, Tie};
use crate::systems::Scene;
use crate::world::{NpcId, World};

const STYLE: &str = "body{font:18px/1.55 Georgia,serif;max-width:42em;margin:2em auto;padding:0 1em;color:#2b241c;background:#f6efe0}\
h1,h2,h3,summary{color:#7a3b16}h2{border-bottom:1px solid #cbb892;margin-top:2em}h3,h4{margin-bottom:0}\
summary{cursor:pointer;font-weight:bold}small{color:#7d705c}svg{font:13px sans-serif;max-width:100%}ol{list-style:none;padding:0}";

/// Those who have been of the colony, in the order that they came.
fn colonists(world: &World) -> impl Iterator<Item = NpcId> {
    /// A page about more people than this would not be read.
    const MOST: usize = 200;
    world.state.npcs.everyone().filter(|(_, npc)| npc.is_colonist()).map(|(id, _)| id).take(MOST)
}

pub fn history_page(scene: &Scene) -> String {
    let (world, story) = (&scene.world, &scene.world.state.story);
    let name = text(&world.state.name);
    let ending = story.result.as_ref().map_or(String::new(), |result| format!(" {}", text(&result.text)));
    let stories = String::from_iter(lives::stories(world).iter().map(|story| paragraph("h3", story)));
    let people = String::from_iter(colonists(world).map(|id| person(scene, id)));
    let entries = story
        .chronicle
        .iter()
        .filter(|it| it.is_major)
        .map(|it| format!("<li><small>Day {}</small> {}</li>\n", it.tick.day(), text(&it.text)));
    let parts = [
        ("Stories", stories),
        ("People", people),
        ("Chronicle", format!("<ol>\n{}</ol>\n", String::from_iter(entries))),
    ];
    let parts = Vec::from_iter(parts.into_iter().filter(|(_, body)| !body.is_empty()));
    let contents = Vec::from_iter(parts.iter().map(|(title, _)| format!("<a href=\"#{title}\">{title}</a>")))
        .join(" · ");
    let parts = parts.into_iter().map(|(title, body)| format!("<h2 id=\"{title}\">{title}</h2>\n{body}"));
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>{name}</title>\n<style>{STYLE}</style>\n<h1>{name}</h1>\n<p>The history of a colony, up to day {}.{ending}</p>\n<p>{contents}</p>\n{}</html>\n",
        world.now().day(),
        String::from_iter(parts)
    )
}

fn paragraph(heading: &str, section: &Section) -> String {
    let sentences =
        Vec::from_iter(section.passages.iter().map(|Passage { text: sentence, .. }| text(sentence)));
    format!("<{heading}>{}</{heading}>\n<p>{}</p>\n", text(&section.heading), sentences.join(" "))
}

fn person(scene: &Scene, id: NpcId) -> String {
    let npc = scene.world.npc(id);
    let fate = npc
        .death
        .as_ref()
        .map_or(String::new(), |death| format!(" <small>{}</small>", text(&death.to_string())));
    let life = String::from_iter(lives::life_story(scene, id).iter().map(|section| paragraph("h4", section)));
    let ties = ties_picture(&npc.name, &lives::ties(&scene.world, id));
    format!("<details><summary>{}{fate}</summary>\n{life}{ties}</details>\n", text(&npc.name))
}

/// The person in the middle, and their strongest ties in a ring. A line is as thick as the feeling is strong.
fn ties_picture(name: &str, ties: &[Tie]) -> String {
    let ties = &ties[..ties.len().min(10)];
    if ties.is_empty() {
        return String::new();
    }
    let spokes = ties.iter().enumerate().map(|(place, tie)| {
        let (sin, cos) = libm::sincosf(std::f32::consts::TAU * place as f32 / ties.len() as f32);
        let point = |reach: f32| (230.0 * reach * cos, 115.0 * reach * sin);
        let ((x1, y1), (x2, y2), (x, y)) = (point(0.17), point(0.78), point(1.0));
        let colour = if tie.opinion < 0.0 { "#b3402a" } else if tie.is_family { "#8a4f9e" } else { "#4f7d3a" };
        format!(
            "<line x1=\"{x1:.0}\" y1=\"{y1:.0}\" x2=\"{x2:.0}\" y2=\"{y2:.0}\" stroke=\"{colour}\" stroke-width=\"{:.1}\"/>\
             <text x=\"{x:.0}\" y=\"{y:.0}\">{}<tspan x=\"{x:.0}\" dy=\"14\" fill=\"{colour}\">{}</tspan></text>\n",
            1.0 + tie.opinion.abs() / 25.0,
            text(clip(&tie.name, 16)),
            text(tie.bonds.first().map_or("", String::as_str))
        )
    });
    format!(
        "<svg viewBox=\"-300 -140 600 280\" text-anchor=\"middle\">\n{}<text y=\"4\" font-weight=\"bold\">{}</text></svg>\n",
        String::from_iter(spokes),
        text(clip(name, 16))
    )
}
