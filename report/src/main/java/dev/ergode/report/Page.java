package dev.ergode.report;

import dev.ergode.chart.Chart;
import dev.ergode.chart.Markup;
import dev.ergode.chart.Svg;
import dev.ergode.diagnostics.Finding;
import dev.ergode.diagnostics.Verdict;
import dev.ergode.model.Words;
import dev.ergode.store.Json;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A report while it is being written: its verdicts, and then its sections. */
final class Page {
    static final int PANEL_WIDTH = 352;
    static final int WIDE = 1080;
    static final int BAR_PIXELS = 18;

    private final Markup verdicts = new Markup();
    private final Markup links = new Markup();
    private final Markup body = new Markup();

    /** The text of a cell, and whether it calls for attention. */
    record Cell(String text, boolean flagged) {
        static Cell of(Object value) {
            return new Cell(value.toString(), false);
        }
    }

    void verdict(Verdict verdict, String headline, List<String> facts, List<Finding> findings) {
        verdicts.open("section", "class", "verdict " + verdict.name().toLowerCase(Locale.ROOT))
                .element("h2", headline);
        facts.forEach(fact -> verdicts.element("p", fact));
        verdicts.open("ul");
        findings.forEach(finding -> verdicts.open("li")
                .text(finding.problem() + " ")
                .element("span", finding.advice(), "class", "hint")
                .close());
        verdicts.close().close();
    }

    void section(String title, String hint) {
        String id = title.toLowerCase(Locale.ROOT).replace(' ', '-');
        links.element("a", title, "href", "#" + id);
        body.element("h2", title, "id", id).element("p", hint, "class", "hint");
    }

    void heading(String text) {
        body.element("h3", text);
    }

    /** The named lines of a chart, in their colours. */
    void legend(Chart chart) {
        body.open("p", "class", "legend");
        chart.lines().stream()
                .filter(line -> !line.name().isEmpty() && line.xs().length > 0)
                .forEach(line -> body.element("span", line.name(), "class", "c" + line.colour()));
        body.close();
    }

    /** Pictures that flow to fit the screen. */
    void panels(List<String> pictures) {
        body.open("div", "class", "panels").verbatim(String.join("", pictures)).close();
    }

    /** A picture that would be unreadable if it shrank, and so scrolls. */
    void wide(String picture) {
        body.open("div", "class", "wide", "tabindex", 0).verbatim(picture).close();
    }

    /** One that can be sorted and searched. Prose in its first column wraps. */
    void table(List<String> headings, List<List<Cell>> rows, boolean prose) {
        body.open("div", "class", prose ? "table prose" : "table").open("p");
        body.single("input", "type", "search", "placeholder", "Search", "aria-label", "Search the table");
        body.element("output", "")
                .element("button", "Show more", "class", "more")
                .close();
        body.open("div", "class", "wide").open("table").open("thead").open("tr");
        headings.forEach(heading -> body.open("th").element("button", heading).close());
        body.close().close().element("tbody", "").close().close();
        List<List<String>> cells = rows.stream()
                .map(row -> row.stream()
                        .map(cell -> (cell.flagged ? "!" : " ") + Words.printable(cell.text))
                        .toList())
                .toList();
        // Within a script only "<" means anything to HTML, and JSON has another spelling for it.
        body.open("script", "type", "application/json")
                .verbatim(Json.line(Map.of("rows", cells)).replace("<", "\\u003c"));
        body.close().element("noscript", "The table needs JavaScript.").close();
    }

    String finish(String title) {
        String script = Markup.resource(Page.class, "report.js");
        Markup page = new Markup()
                .verbatim("<!doctype html>\n")
                .open("html", "lang", "en")
                .open("head");
        page.single("meta", "charset", "utf-8");
        page.single("meta", "name", "viewport", "content", "width=device-width, initial-scale=1");
        page.single(
                "meta",
                "http-equiv",
                "Content-Security-Policy",
                "content",
                "default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-" + digest(script) + "'");
        page.element("title", title + " · Ergode");
        page.open("style")
                .verbatim(Svg.STYLE + Markup.resource(Page.class, "report.css"))
                .close()
                .close();
        page.open("body").element("h1", title).verbatim(verdicts.finish());
        page.open("nav").verbatim(links.finish()).close().verbatim(body.finish());
        return page.open("script").verbatim(script).finish() + "\n";
    }

    private static String digest(String script) {
        try {
            return Base64.getEncoder()
                    .encodeToString(
                            MessageDigest.getInstance("SHA-256").digest(script.getBytes(StandardCharsets.UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError(e);
        }
    }
}
