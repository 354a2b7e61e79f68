package dev.ergode.chart;

import dev.ergode.model.Words;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Draws charts as one picture, two to a row, under a legend that they share. */
public final class Svg {
    // Okabe and Ito's colours, which stay distinct under colour blindness.
    private static final List<String> COLOURS =
            List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#000000");

    private static final int COLUMNS = 2;
    private static final int WIDTH = 440;
    private static final int HEIGHT = 310;
    private static final int LEGEND = 34;
    private static final int LEFT = 70;
    private static final int TOP = 28;
    private static final int PLOT_WIDTH = WIDTH - LEFT - 20;
    private static final int PLOT_HEIGHT = HEIGHT - TOP - 50;

    private final XMLStreamWriter out;
    private final List<String> names;

    private Svg(XMLStreamWriter out, List<String> names) {
        this.out = out;
        this.names = names;
    }

    public static String of(List<Chart> charts) {
        List<String> names = charts.stream()
                .flatMap(chart -> chart.lines().stream())
                .map(Chart.Line::name)
                .distinct()
                .toList();
        StringWriter text = new StringWriter();
        try {
            new Svg(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text), names).picture(charts);
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return text + "\n";
    }

    private void picture(List<Chart> charts) throws XMLStreamException {
        int height = LEGEND + HEIGHT * Math.ceilDiv(charts.size(), COLUMNS);
        open("svg", "xmlns", "http://www.w3.org/2000/svg", "width", COLUMNS * WIDTH, "height", height);
        open("g", "font-family", "sans-serif", "font-size", 12, "text-anchor", "middle");
        shape("rect", "width", "100%", "height", "100%", "fill", "white");
        for (int i = 0; i < names.size(); i++) {
            int x = LEFT + i * (COLUMNS * WIDTH - LEFT) / names.size();
            shape("rect", "x", x, "y", 16, "width", 18, "height", 4, "fill", colour(names.get(i)));
            text(names.get(i), "x", x + 23, "y", 22, "text-anchor", "start");
        }
        for (int i = 0; i < charts.size(); i++) {
            open(
                    "g",
                    "transform",
                    "translate(" + (i % COLUMNS * WIDTH + LEFT) + " " + (LEGEND + i / COLUMNS * HEIGHT + TOP) + ")");
            chart(charts.get(i));
            out.writeEndElement();
        }
        out.writeEndDocument();
        out.flush();
    }

    private void chart(Chart chart) throws XMLStreamException {
        Scale x = new Scale(chart.x().log(), chart.lines().stream().flatMapToDouble(line -> Arrays.stream(line.xs())));
        Scale y = new Scale(chart.y().log(), chart.lines().stream().flatMapToDouble(line -> Arrays.stream(line.ys())));
        text(chart.title(), "x", PLOT_WIDTH / 2, "y", -10, "font-weight", "bold");
        text(chart.x().label(), "x", PLOT_WIDTH / 2, "y", PLOT_HEIGHT + 36);
        text(chart.y().label(), "x", -PLOT_HEIGHT / 2, "y", -54, "transform", "rotate(-90)");
        for (double tick : x.ticks()) {
            long at = Math.round(PLOT_WIDTH * x.share(tick));
            shape("path", "d", "M" + at + " 0v" + PLOT_HEIGHT, "stroke", "#ddd");
            text(Scale.label(tick), "x", at, "y", PLOT_HEIGHT + 17);
        }
        for (double tick : y.ticks()) {
            long at = Math.round(PLOT_HEIGHT * (1 - y.share(tick)));
            shape("path", "d", "M0 " + at + "h" + PLOT_WIDTH, "stroke", "#ddd");
            text(Scale.label(tick), "x", -6, "y", at + 4, "text-anchor", "end");
        }
        for (Chart.Line line : chart.lines()) {
            StringBuilder points = new StringBuilder();
            for (int i = 0; i < line.xs().length; i++) {
                double across = PLOT_WIDTH * x.share(line.xs()[i]);
                double down = PLOT_HEIGHT * (1 - y.share(line.ys()[i]));
                points.append(
                        Double.isFinite(across + down)
                                ? Words.decimals(across, 1) + "," + Words.decimals(down, 1) + " "
                                : "");
            }
            shape(
                    "polyline",
                    "points",
                    points.toString().strip(),
                    "fill",
                    "none",
                    "stroke",
                    colour(line.name()),
                    "stroke-width",
                    2);
        }
    }

    private String colour(String name) {
        return COLOURS.get(names.indexOf(name) % COLOURS.size());
    }

    private void text(String text, Object... attributes) throws XMLStreamException {
        open("text", attributes);
        out.writeCharacters(Words.printable(text));
        out.writeEndElement();
    }

    private void shape(String element, Object... attributes) throws XMLStreamException {
        open(element, attributes);
        out.writeEndElement();
    }

    /** The attributes are names and values in turn. */
    private void open(String element, Object... attributes) throws XMLStreamException {
        out.writeStartElement(element);
        for (int i = 0; i < attributes.length; i += 2) {
            out.writeAttribute(attributes[i].toString(), attributes[i + 1].toString());
        }
    }
}
