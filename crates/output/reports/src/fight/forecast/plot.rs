//! Small plots, as SVG.

use escalade_base::text::escaped;
use escalade_battle::Side;
use escalade_game::{Forecast, Search, Verdict};
use escalade_map::draw::num;

use crate::fight::sheet::COLOURS;

const WIDTH: f64 = 920.0;
const INK: &str = "#26211b";
const RULE: &str = "#d5c9ae";
pub(super) const NEITHER: &str = "#8a8172";

pub(super) fn colour(winner: Option<Side>) -> &'static str {
    winner.map_or(NEITHER, |side| COLOURS[side])
}

struct Plot(String);

impl Plot {
    fn text(&mut self, [x, y]: [f64; 2], anchor: &str, words: &str) {
        self.0 += &format!(r#"<text x="{}" y="{}" text-anchor="{anchor}">{}</text>"#, num(x), num(y), escaped(words));
    }

    fn line(&mut self, from: [f64; 2], to: [f64; 2], colour: &str, width: f64) {
        let [a, b, c, d] = [from[0], from[1], to[0], to[1]].map(num);
        self.0 += &format!(r#"<path d="M{a} {b}L{c} {d}" stroke="{colour}" stroke-width="{}"/>"#, num(width));
    }

    fn dot(&mut self, [x, y]: [f64; 2], colour: &str) {
        self.0 += &format!(r#"<circle cx="{}" cy="{}" r="5" fill="{colour}"/>"#, num(x), num(y));
    }

    fn finish(self, width: f64, height: f64) -> String {
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="system-ui, sans-serif" font-size="14" fill="{INK}">{}</svg>"#,
            self.0
        )
    }
}

/// One share, with the interval that it lies in.
pub(super) struct Bar {
    pub name: String,
    pub share: f64,
    pub interval: [f64; 2],
    pub colour: &'static str,
}

/// Bars from 0, with whiskers. The axis covers `span`, in shares, and a `unit` follows its numbers.
pub(super) fn bars(bars: &[Bar], span: [f64; 2], unit: &str) -> String {
    const ROW: f64 = 34.0;
    const LEFT: f64 = 290.0;
    let x = |share: f64| LEFT + (WIDTH - LEFT - 40.0) * (share - span[0]) / (span[1] - span[0]);
    let (mut plot, foot) = (Plot(String::new()), 12.0 + ROW * bars.len() as f64);
    for tenth in (span[0] * 10.0).ceil() as i32..=(span[1] * 10.0).floor() as i32 {
        let at = x(f64::from(tenth) / 10.0);
        plot.line([at, 8.0], [at, foot], if tenth == 0 { INK } else { RULE }, 1.0);
        plot.text([at, foot + 20.0], "middle", &format!("{}{unit}", 10 * tenth));
    }
    for (row, bar) in bars.iter().enumerate() {
        let (y, [low, high]) = (12.0 + ROW * (row as f64 + 0.5), bar.interval.map(x));
        plot.text([LEFT - 14.0, y + 5.0], "end", &bar.name);
        plot.line([x(0.0), y], [x(bar.share), y], bar.colour, 20.0);
        for (colour, width) in [("#faf6ec", 4.0), (INK, 2.0)] {
            plot.line([low, y], [high, y], colour, width);
            [low, high].into_iter().for_each(|end| plot.line([end, y - 6.0], [end, y + 6.0], colour, width));
        }
    }
    plot.finish(WIDTH, foot + 32.0)
}

/// A round step, from 1, that cuts a range into no more than so many.
fn step_for(range: u32, most: u32) -> u32 {
    let steps = (0..9).flat_map(|power| [1, 2, 5].map(|lead| lead * 10u32.pow(power)));
    steps.into_iter().find(|step| range / step < most).unwrap_or(u32::MAX)
}

/// How many trials had each value of a figure, stacked by who won them.
pub(super) fn histogram(forecast: &Forecast, figure: &dyn Fn(&Verdict) -> u32) -> String {
    const SIZE: [f64; 2] = [450.0, 190.0];
    const WINNERS: [Option<Side>; 3] = [Some(Side::Defender), Some(Side::Attacker), None];
    let spread = forecast.spread(figure);
    let step = step_for(spread.most - spread.least, 28);
    let first = spread.least / step;
    let mut bins = vec![[0u32; 3]; (spread.most / step - first + 1) as usize];
    for verdict in &forecast.trials {
        let winner = WINNERS.iter().position(|&winner| winner == verdict.winner).unwrap_or(2);
        bins[(figure(verdict) / step - first) as usize][winner] += 1;
    }
    let tallest = f64::from(bins.iter().map(|bin| bin.iter().sum::<u32>()).max().unwrap_or(1).max(1));
    let (foot, width) = (SIZE[1] - 28.0, (SIZE[0] - 50.0) / bins.len() as f64);
    let label_every = step * step_for(bins.len() as u32, 7);
    let mut plot = Plot(String::new());
    for (place, bin) in bins.iter().enumerate() {
        let (left, from) = (25.0 + width * place as f64, (first + place as u32) * step);
        let mut y = foot;
        for (&count, winner) in bin.iter().zip(WINNERS).filter(|(count, _)| **count > 0) {
            let top = y - (foot - 12.0) * f64::from(count) / tallest;
            plot.line([left + width / 2.0, y], [left + width / 2.0, top], colour(winner), (width - 1.5).min(40.0));
            y = top;
        }
        if from.is_multiple_of(label_every) {
            plot.text([if step == 1 { left + width / 2.0 } else { left }, foot + 19.0], "middle", &from.to_string());
        }
    }
    plot.line([20.0, foot], [SIZE[0] - 20.0, foot], INK, 1.0);
    plot.finish(SIZE[0], SIZE[1])
}

/// A side's chance against its numbers.
pub(super) fn curve(search: &Search) -> String {
    const HEIGHT: f64 = 300.0;
    let most = search.attempts.last().map_or(1, |attempt| attempt.men);
    let at = |men: u32, chance: f64| {
        [70.0 + (WIDTH - 110.0) * f64::from(men) / f64::from(most), 20.0 + (HEIGHT - 60.0) * (1.0 - chance)]
    };
    let mut plot = Plot(String::new());
    for quarter in 0..=4 {
        let chance = f64::from(quarter) / 4.0;
        plot.line(at(0, chance), at(most, chance), RULE, 1.0);
        plot.text([58.0, at(0, chance)[1] + 5.0], "end", &format!("{} %", 25 * quarter));
    }
    for men in (0..=most).step_by(step_for(most, 10) as usize) {
        plot.text([at(men, 0.0)[0], HEIGHT - 16.0], "middle", &men.to_string());
    }
    plot.line(at(0, search.chance), at(most, search.chance), INK, 1.0);
    for pair in search.attempts.windows(2) {
        plot.line(at(pair[0].men, pair[0].chance), at(pair[1].men, pair[1].chance), COLOURS[search.side], 2.0);
    }
    for attempt in &search.attempts {
        plot.line(at(attempt.men, attempt.interval[0]), at(attempt.men, attempt.interval[1]), INK, 1.5);
        plot.dot(at(attempt.men, attempt.chance), COLOURS[search.side]);
    }
    plot.finish(WIDTH, HEIGHT)
}
