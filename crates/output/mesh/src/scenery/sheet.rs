//! A rectangle cut into triangles, none of which crosses a given line.

use escalade_terrain::geometry::convex;
use escalade_terrain::{Bounds, DVec2, Polygon, dvec2};
use spade::handles::FixedVertexHandle;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

pub struct Sheet {
    pub points: Vec<DVec2>,
    /// Anticlockwise.
    pub triangles: Vec<[usize; 3]>,
    /// For each triangle, the one across the edge that starts at each of its corners.
    pub neighbours: Vec<[Option<usize>; 3]>,
}

impl Sheet {
    /// No edge is much longer than `cell_m`.
    pub fn new<'a>(bounds: Bounds, cell_m: f64, rings: impl Iterator<Item = &'a Polygon>) -> Sheet {
        let cells = (bounds.size() / cell_m).ceil().max(DVec2::ONE);
        let columns = cells.x as usize + 1;
        let knot = |i: usize| bounds.min + bounds.size() * dvec2((i % columns) as f64, (i / columns) as f64) / cells;
        let knots = (0..columns * (cells.y as usize + 1)).map(knot).map(|knot| Point2::new(knot.x, knot.y));
        let mut net = ConstrainedDelaunayTriangulation::<Point2<f64>>::bulk_load(knots.collect()).unwrap_or_default();
        // Lines stop just short of the rim, whose points then stay in a row.
        let within = bounds.grown(-0.01);
        let frame = Polygon::rectangle(within.centre(), DVec2::X, within.size().x, within.size().y);
        for (a, b) in rings.flat_map(Polygon::edges).filter_map(|(a, b)| clipped(a, b, &frame)) {
            let legs = (a.distance(b) / cell_m).ceil();
            let stops = (0..=legs as usize).map(|i| a.lerp(b, i as f64 / legs));
            let stops: Vec<_> = stops.filter_map(|stop| net.insert(Point2::new(stop.x, stop.y)).ok()).collect();
            stops.windows(2).for_each(|leg| join(&mut net, [leg[0], leg[1]]));
        }
        // Face 0 is the outside.
        let across = |face: spade::handles::FaceHandle<_, _, _, _, _>| {
            face.adjacent_edges().map(|edge| edge.rev().face().index().checked_sub(1))
        };
        Sheet {
            points: net.vertices().map(|vertex| dvec2(vertex.position().x, vertex.position().y)).collect(),
            triangles: net.inner_faces().map(|face| face.adjacent_edges().map(|edge| edge.from().index())).collect(),
            neighbours: net.inner_faces().map(across).collect(),
        }
    }

    pub fn middle(&self, triangle: usize) -> DVec2 {
        self.triangles[triangle].iter().map(|&corner| self.points[corner]).sum::<DVec2>() / 3.0
    }
}

/// Makes a line of edges between two points, and parts any line that it crosses. `add_constraint_and_split` would do
/// the same, but panics where two lines all but coincide.
fn join(net: &mut ConstrainedDelaunayTriangulation<Point2<f64>>, ends: [FixedVertexHandle; 2]) {
    const MOST_STEPS: usize = 200;
    const SAME_M: f64 = 1e-6;
    let mut left = vec![ends];
    for _ in 0..MOST_STEPS {
        let Some([from, to]) = left.pop() else { return };
        if from == to || !net.try_add_constraint(from, to).is_empty() {
            continue;
        }
        let Some(edge) = net.get_conflicting_edges_between_vertices(from, to).next() else { continue };
        let (four, crossed) = ([from, to, edge.from().fix(), edge.to().fix()], edge.as_undirected().fix());
        let points = four.map(|end| net.vertex(end).position()).map(|at| dvec2(at.x, at.y));
        let [a, b, c, d] = points;
        let at = c.lerp(d, ((a - c).perp_dot(b - a) / (d - c).perp_dot(b - a)).clamp(0.0, 1.0));
        let known = points.iter().position(|point| point.distance(at) < SAME_M).map(|nth| four[nth]);
        net.remove_constraint_edge(crossed);
        match known.or_else(|| net.insert(Point2::new(at.x, at.y)).ok()) {
            Some(middle) => left.extend(four.map(|end| [end, middle])),
            None => left.push([four[2], four[3]]),
        }
    }
}

fn clipped(a: DVec2, b: DVec2, frame: &Polygon) -> Option<(DVec2, DVec2)> {
    let way = (b - a).try_normalize()?;
    let (near, far) = convex::span(frame, a, way)?;
    let start = if near > 0.0 { a + way * near } else { a };
    let end = if far < a.distance(b) { a + way * far } else { b };
    ((end - start).dot(way) > 0.0).then_some((start, end))
}
