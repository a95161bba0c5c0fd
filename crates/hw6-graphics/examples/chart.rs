//! A labelled line chart, written to `chart.png` and `chart.svg`.

use hw6_graphics::{
    Align, Canvas, Color, Pixmap, Point, Rect, Stroke, Svg, TextStyle, VerticalAlign, round_ticks,
};

/// Made-up monthly temperatures. June's was not measured.
const DEGREES: [f64; 12] =
    [-3.1, -1.4, 4.2, 9.8, 15.3, f64::NAN, 22.4, 21.6, 16.9, 10.5, 4.4, -0.8];

fn draw(canvas: &mut dyn Canvas) {
    let plot = Rect { left: 70.0, top: 50.0, right: 610.0, bottom: 350.0 };
    let x = |month: f64| plot.left + (month - 0.5) / 12.0 * plot.width();
    let y = |degrees: f64| plot.bottom - (degrees + 5.0) / 30.0 * plot.height();
    let text = TextStyle::new(14.0, Color::BLACK).centered();

    for tick in round_ticks(-5.0, 25.0, 7) {
        let ends = [plot.left, plot.right].map(|x| Point::new(x, y(tick)));
        canvas.stroke_dashed(&ends, 4.0, 5.0, Stroke::new(1.0, Color::LIGHT_GRAY));
        let beside = Point::new(plot.left - 8.0, y(tick));
        canvas.draw_text(
            &tick.to_string(),
            beside,
            text.aligned(Align::Right, VerticalAlign::Middle),
        );
    }
    let mut points = Vec::new();
    for ((month, initial), degrees) in (1..).map(f64::from).zip("JFMAMJJASOND".chars()).zip(DEGREES)
    {
        let bar = Rect::new((x(month) - 12.0, y(0.0)), (24.0, y(degrees) - y(0.0)));
        canvas.fill_rect(bar, Color::ORANGE.with_alpha(90));
        canvas.stroke_circle(Point::new(x(month), y(degrees)), 4.0, Stroke::new(1.5, Color::BLUE));
        canvas.draw_text(&initial.to_string(), Point::new(x(month), plot.bottom + 16.0), text);
        points.push(Point::new(x(month), y(degrees)));
    }
    canvas.stroke_path(&points, Stroke::new(2.0, Color::BLUE));
    canvas.stroke_rect(plot.inflated(0.5), Stroke::new(1.0, Color::GRAY));
    canvas.draw_text_upward("Mean temperature (°C)", Point::new(22.0, plot.center().y), text);
    canvas.draw_text("A year’s weather", Point::new(plot.center().x, 26.0), text.bold());
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut pixels = Pixmap::new(640, 400)?;
    draw(&mut pixels);
    pixels.save("chart.png")?;

    let mut vectors = Svg::new(640, 400)?;
    draw(&mut vectors);
    Ok(vectors.save("chart.svg")?)
}
