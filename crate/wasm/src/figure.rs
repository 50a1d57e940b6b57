//! Charts on a canvas, which run on the page's main thread, and charts as files.

use plotters_canvas::CanvasBackend;
use veilwalk_boundary::{Fault, from_js, to_js};
use veilwalk_figure::chart;
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

/// Sizes a canvas to `ratio` pixels a CSS pixel, draws a chart on it, and returns its frame.
#[wasm_bindgen(js_name = drawChart, unchecked_return_type = "import('../types.js').Frame")]
pub fn draw_chart(canvas: HtmlCanvasElement, chart: JsValue, look: JsValue, ratio: f64) -> Result<JsValue, Fault> {
    let (chart, look): (chart::Chart, chart::Look) = (from_js(chart)?, from_js(look)?);
    canvas.set_width((look.width * ratio).round() as u32);
    canvas.set_height((look.height * ratio).round() as u32);
    let backend = CanvasBackend::with_canvas_object(canvas).ok_or(Fault::new("the canvas has no 2D context"))?;
    to_js(&chart::draw_on(backend, &chart, &look, ratio).map_err(Fault::new)?)
}

/// A chart as the text of an SVG file.
#[wasm_bindgen(js_name = chartSvg)]
pub fn chart_svg(chart: JsValue, look: JsValue) -> Result<String, Fault> {
    Ok(chart::svg(&from_js(chart)?, &from_js(look)?))
}

/// A chart's data as the text of a CSV file.
#[wasm_bindgen(js_name = chartCsv)]
pub fn chart_csv(chart: JsValue) -> Result<String, Fault> {
    Ok(chart::table(&from_js(chart)?).to_csv())
}
