//! The outlines of charges, each within 50 units of 0, 0.

use escalade_tradition::Charge;

/// SVG paths: the body is filled, and the lines are drawn over it.
pub(super) struct ChargeShape {
    pub body: &'static str,
    pub lines: &'static str,
    /// Both are drawn again, flipped from left to right.
    pub mirrored: bool,
}

const fn whole(body: &'static str, lines: &'static str) -> ChargeShape {
    ChargeShape { body, lines, mirrored: false }
}

const fn half(body: &'static str, lines: &'static str) -> ChargeShape {
    ChargeShape { body, lines, mirrored: true }
}

#[allow(clippy::too_many_lines, reason = "it is a table of outlines")]
pub(super) fn figure(charge: Charge) -> ChargeShape {
    match charge {
        Charge::Mullet => half("M0-48L12-13H49L19 9L30 44L0 23", ""),
        Charge::Crescent => half("M0 44A44 44 0 0 0 21-39A33 33 0 0 1 0 19", ""),
        Charge::Roundel => half("M0-41A41 41 0 0 1 0 41", ""),
        Charge::Annulet => half("M0-43A43 43 0 0 1 0 43V27A27 27 0 0 0 0-27", ""),
        Charge::Lozenge => half("M0-50L35 0L0 50", ""),
        Charge::Cinquefoil => half(
            "M0-50C20-40 19-24 10-14C17-26 34-30 48-15C44 7 28 11 16 5C30 9 38 24 29 41C8 44-1 30 0 17",
            "M0-8A8 8 0 0 1 0 8M5-7L10-14M8 3L16 5M0 8V17",
        ),
        Charge::CrossPaty => half("M0-46H21Q7-26 6-6Q26-7 46-21V21Q26 7 6 6Q7 26 21 46H0", ""),
        Charge::FleurDeLis => half(
            "M0-52C19-33 15-16 6 6H10C13-20 33-29 43-16C52-3 42 14 29 11C36 2 29-8 23-4C20-2 19 2 19 6H23V16H17\
                 C18 24 24 27 30 23C29 40 11 39 8 22C12 35 7 43 0 51",
            "M0 6H19M0 16H17M0-34V0M8 22L6 16",
        ),
        Charge::Escallop => half(
            "M0-45Q7-45 9-39L25-41L22-24Q42-12 46 6Q49 19 38 22Q38 35 25 35Q21 46 9 42Q5 47 0 47",
            "M9-39Q11-30 22-24M8-26L38 22M5-24L25 35M2-23L9 42",
        ),
        Charge::Martlet => whole(
            "M-49-23L-37-29C-31-42-13-39-11-24C2-18 26-8 47 8L27 8L50 24L32 22L42 37L12 21L3 23L0 37L-9 24\
                 L-16 36L-19 21C-36 13-40-4-36-18Z",
            "M-21-12C-22 4 2 12 27 8M-8-6L22 3M-28-27h2v1h-2z",
        ),
        Charge::Crown => half(
            "M0-40L10-26L5-18Q8-2 17-3Q24-5 24-18Q27-4 33-6Q38-9 36-20L48-32L50-15L39 15V32H0",
            "M0 15H39M0 20L5 24L0 28M19 24L24 20L29 24L24 28Z",
        ),
        Charge::Tower => half(
            "M0-47H7V-36H16V-47H31V-24L22-16L25 34L33 39V48H10V28A10 10 0 0 0 0 18",
            "M0-24H31M0-16H22M0-9V8M0-2H5M10 34H25M12-4H23M12 12H24",
        ),
        Charge::Key => whole(
            "M-5-50H5V10A20 20 0 1 1-5 10V-18H-29V-27H-19V-31H-29V-37H-19V-40H-29V-47H-5Z\
                 M0 20A9 9 0 1 0 0 39A9 9 0 1 0 0 20Z",
            "M-5 3H5",
        ),
        Charge::Sword => half("M0-54L7-41V17H22L27 14V27L22 24H4V39A8 8 0 0 1 0 54", "M0-40V17H7M0 24H4M0 32H4"),
        Charge::Eagle => whole(
            "M-21-35L-17-43L-9-44Q-2-53 7-46L12-47L8-39L9-21Q19-14 24-23Q28-32 22-41Q33-46 50-48L42-38L52-36L42-28\
                 L52-22L41-18L49-8L37-9L42 4L30-3L31 11L21 0L18 11L12 3L12 12L24 20L29 26L39 23L35 29L41 34L32 33L32 41\
                 L26 32L8 24L20 44L8 40L0 53L-8 40L-20 44L-8 24L-26 32L-32 41L-32 33L-41 34L-35 29L-39 23L-29 26L-24 20\
                 L-12 12L-12 3L-18 11L-21 0L-31 11L-30-3L-42 4L-37-9L-49-8L-41-18L-52-22L-42-28L-52-36L-42-38L-50-48\
                 Q-33-46-22-41Q-28-32-24-23Q-19-14-9-21L-7-33L-15-37Z",
            "M-5-42h2v1h-2zM12 3Q14-8 9-21M-12 3Q-14-8-9-21M14-8Q36-12 33-38M-14-8Q-36-12-33-38M-8 24Q0 29 8 24",
        ),
        Charge::Garb => half(
            "M0-50Q8-45 8-37Q14-48 23-46Q25-38 20-30Q30-39 39-33Q37-24 28-19Q42-20 44-7Q32-2 20-8L13 4H16V13H13\
                 L31 42Q15 49 0 48",
            "M0 4H13M0 13H13M8-37L3 2M20-30L7 2M28-19Q17-13 10 2M3 16L6 46M8 16L18 44",
        ),
        Charge::Raven => whole(
            "M-52-14L-36-23Q-27-30-18-20L-10-13Q-12-36 4-50L8-38L20-51L20-36L35-45L31-30L46-34L37-20L48-19L24-3\
             L30 6L52 14L44 19L49 28L38 27L37 36L16 18L6 20L4 34L11 41L2 39L-5 44L-3 34L-3 20Q-26 14-33-9Z",
            "M-30-19h2v1h-2zM-36-23L-35-15L-50-14M-10-13Q0 4 24-3M2-14L8-38M8-11L20-36M13-8L31-30M18-6L37-20M22 13L44 19",
        ),
        Charge::Axe => whole(
            "M8-50H18V-40H24V-22H18V52H8V-22Q-8-22-14-10L-12 6L-24 12Q-46-16-36-48Q-16-38 8-40Z",
            "M8-40V-22M18-40V-22M-29-44Q-37-16-18 8M8 30H18M8 37H18M8 44H18",
        ),
        Charge::Hammer => half(
            "M0-51Q13-51 13-39Q13-33 7-30L10 8H42L38 36Q14 36 0 50",
            "M0-44A5 5 0 0 1 0-34M0-28H7M0 8H10M0 17H32L31 28Q12 28 0 39M0-20L7-12L0-4",
        ),
        Charge::Ship => half(
            "M0-50H2V-42H27Q32-20 27 2H2V14H30Q40 10 38-6Q38-18 50-16L52-8L45-8Q52 36 18 38H0",
            "M0-42H2M9-42Q11-20 9 2M18-42Q22-20 18 2M0 2H2M0 31H20Q38 29 42 12M3 22a4 4 0 1 0 8 0a4 4 0 1 0-8 0\
             M18 22a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
        ),
        Charge::Knot => whole(
            "M0-50Q25-26 22 0Q43 12 49 36Q20 45 0 32Q-20 45-49 36Q-43 12-22 0Q-25-26 0-50Z\
             M0-34Q-12-20-11-5Q0-8 11-5Q12-20 0-34ZM19 11Q16 20 9 26Q21 32 36 29Q31 18 19 11Z\
             M-19 11Q-31 18-36 29Q-21 32-9 26Q-16 20-19 11ZM0 3L-9 5Q-7 14 0 19Q7 14 9 5Z",
            "M11-5L22 0M9 5L19 11M9 26L0 32M0 19L-9 26M-19 11L-22 0M-9 5L-11-5",
        ),
        Charge::Cup => half("M0-38H44Q42-2 7 5V12Q13 17 7 22Q8 34 27 38V44H0", "M0-29H42M0 5H7M0 12H7M0 22H7M0 38H27"),
        Charge::Bow => whole(
            "M-3-50L-12-34H-3V-24Q-20-32-32-16Q-40-2-52-2L-50 6H-3V30L-10 38V50L0 43L10 50V38L3 30V6H50L52-2\
             Q40-2 32-16Q20-32 3-24V-34H12L3-50L0-54ZM-3-14V3H-38Q-31-2-25-11Q-17-20-3-14ZM3-14Q17-20 25-11Q31-2 38 3H3Z",
            "M0 30V43",
        ),
        Charge::PoloSticks => whole(
            "M-17 48V-24Q-17-36-28-36Q-37-36-38-24L-48-25Q-47-47-28-47Q-7-47-7-24V48Z\
             M17 48V-24Q17-36 28-36Q37-36 38-24L48-25Q47-47 28-47Q7-47 7-24V48Z\
             M-43-7a9 9 0 1 0 18 0a9 9 0 1 0-18 0ZM25-7a9 9 0 1 0 18 0a9 9 0 1 0-18 0Z",
            "M-17 30H-7M17 30H7M-17 38H-7M17 38H7",
        ),
        Charge::Sun => half("M0-50L14-35H35V-14L50 0L35 14V35H14L0 50", "M0-22A22 22 0 0 1 0 22M0-8A8 8 0 0 1 0 8"),
        Charge::Skull => whole(
            "M0-48Q38-48 38-12Q38 2 32 9L35 20L21 26V42Q0 52-21 42V26L-35 20L-32 9Q-38 2-38-12Q-38-48 0-48Z\
             M-27-11L-6-4Q-6 9-18 8Q-29 6-27-11ZM27-11L6-4Q6 9 18 8Q29 6 27-11ZM0 8L-6 21H6Z",
            "M-21 35H21M-13 28V44M-4 28V46M4 28V46M13 28V44M6-48L10-36L4-30L9-22",
        ),
        Charge::Eye => whole(
            "M-52 0L-38-13L-43-32L-26-21L-23-43L-10-27L0-50L10-27L23-43L26-21L43-32L38-13L52 0Q28 28 8 29L0 50L-8 29\
             Q-28 28-52 0ZM0-17Q-10 1 0 19Q10 1 0-17Z",
            "M-43 0Q0-38 43 0Q0 42-43 0M-19 1a19 19 0 1 0 38 0a19 19 0 1 0-38 0",
        ),
        Charge::Hand => whole(
            "M-14 50V34Q-26 24-32 10L-45-4Q-39-13-30-4L-21 5L-25-36L-21-47L-15-37L-10-8L-7-43L-1-54L4-43L4-9L12-39\
             L19-47L22-36L17-4L29-23L37-28L37-18L26 10Q25 26 17 34V50Z",
            "M-14 38H17M-19 8Q-4 14-3 28M-6 3Q8 10 20 7",
        ),
        Charge::Flame => whole(
            "M2-52Q-2-30 14-16Q22-22 22-34Q44-8 37 18Q30 46 0 48Q-30 46-37 20Q-42 0-30-20Q-27-6-19-4Q-24-32 2-52Z",
            "M0 40Q-18 36-16 20Q-14 10-3-4Q-2 10 8 14L13 6Q24 34 0 40",
        ),
        Charge::Bat => half(
            "M0-20H4L11-33L12-14Q22-10 28-36Q52-24 53 12Q44 2 38 18Q28 6 21 24Q12 16 8 30L0 40",
            "M4-14h2v1h-2zM12-14Q14 8 8 30M28-36Q40-10 38 18M28-36Q28-4 21 24",
        ),
    }
}
