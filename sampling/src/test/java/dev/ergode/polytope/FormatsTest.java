package dev.ergode.polytope;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergode.dynamics.Method;
import dev.ergode.model.InputException;
import dev.ergode.model.Potential;
import dev.ergode.sampling.Fit;
import dev.ergode.sampling.Sampler;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** One network in every format: an uptake of at most 10 feeds two products, and a third reaction leads nowhere. */
class FormatsTest {
    private static final String SPECIES = """
            <listOfSpecies><species id="a"/><species id="dead"/><species id="out" boundaryCondition="true"/></listOfSpecies>""";
    private static final String FBC_2 = """
            <sbml xmlns="http://www.sbml.org/sbml/level3/version1/core" xmlns:f="http://www.sbml.org/sbml/level3/version1/fbc/version2">
            <model><annotation><reaction id="remark"/></annotation>%s
            <listOfParameters><parameter id="zero" value="0"/><parameter id="ten" value="1e1"/><parameter id="all" value="INF"/></listOfParameters>
            <listOfReactions>
            <reaction id="in" f:lowerFluxBound="zero" f:upperFluxBound="ten"><listOfProducts><speciesReference species="a"/></listOfProducts></reaction>
            <reaction id="1st" f:lowerFluxBound="zero" f:upperFluxBound="all"><listOfReactants><speciesReference species="a" stoichiometry="2"/></listOfReactants>
              <listOfProducts><speciesReference species="out"/></listOfProducts></reaction>
            <reaction id="EX(e)" reversible="false"><listOfReactants><speciesReference species="a"/></listOfReactants></reaction>
            <reaction id="stuck"><listOfProducts><speciesReference species="dead"/></listOfProducts></reaction>
            </listOfReactions></model></sbml>""".formatted(SPECIES);
    private static final String UNBOUND = FBC_2.replace("f:lowerFluxBound=\"zero\"", "reversible=\"false\"")
            .replaceAll(" f:upperFluxBound=\"\\w+\"", "");
    private static final Map<String, String> FILES = Map.of(
            "two.xml",
            FBC_2,
            "one.sbml",
            UNBOUND.replace("</model>", "<f:fluxBound f:reaction='in' f:operation='lessEqual' f:value='10'/></model>"),
            "law.XML",
            UNBOUND.replaceFirst(
                    "</reaction>", "<kineticLaw><parameter id='UPPER_BOUND' value='10'/></kineticLaw></reaction>"),
            "cobra.json",
            """
            {"metabolites": [], "reactions": [
              {"id": "in", "metabolites": {"a": 1}, "lower_bound": 0, "upper_bound": 10},
              {"id": "1st", "metabolites": {"a": -2}, "lower_bound": 0, "upper_bound": "inf"},
              {"id": "EX(e)", "metabolites": {"a": -1}, "lower_bound": 0, "upper_bound": Infinity},
              {"id": "stuck", "metabolites": {"dead": 1}, "lower_bound": -1000, "upper_bound": 1000}]}""",
            "plain.json",
            """
            {"names": ["in", "1st", "EX(e)", "stuck"], "a_eq": [[1, -2, -1, 0]], "b_eq": [0],
             "A": [[0, 0, 0, 1]], "b": [0], "lower": 0, "upper": [10, null, null, null]}""",
            "cdd.ine",
            """
            * a comment
            network
            H-representation
            linearity 2 1 6
            begin
             6 5 rational
             0 1/2 -1 -1/2 0
             10 -1 0 0 0
             0 1 0 0 0
             0 0 1 0
               0
             0 0 0 1 0
             0 0 0 0 1
            end
            maximize 0 1 0 0 0
            """);

    @TempDir
    Path folder;

    private Polytope read(String name, String content) throws IOException {
        return Polytope.read(Files.writeString(folder.resolve(name), content));
    }

    static Set<String> files() {
        return FILES.keySet();
    }

    @ParameterizedTest
    @MethodSource("files")
    void everyFormatGivesTheSameTriangle(String name) throws IOException {
        Body body = read(name, "\ufeff" + FILES.get(name).replace("\n", "\r\n")).prepare(1);
        assertThat(body.dimension()).isEqualTo(2);
        // Its corners are 0, (10, 5, 0) and (10, 0, 10).
        assertThat(Volume.of(body, 1).logVolume()).isCloseTo(Math.log(Math.sqrt(15_000) / 2), within(0.1));
        Fit fit = Sampler.of(Method.BILLIARD)
                .seed(1)
                .output(folder.resolve("run"))
                .sample(body.uniform());
        assertThat(Fit.open(folder.resolve("run")).names())
                .isEqualTo(name.endsWith("ine") ? Potential.numbered("x", 4) : List.of("in", "1st", "EX(e)", "stuck"));
        assertThat(fit.summary().estimates().get(1).mean()).isCloseTo(5 / 3.0, within(0.1));
        assertThat(fit.draws(fit.names().getLast())[0]).containsOnly(0);
    }

    @Test
    void aPackedFileIsReadAndNoNameBecomesAFormula() throws IOException {
        Path packed = folder.resolve("model.json.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
            out.write("{\"names\": [\"=A1\", \"a,b\"], \"lower\": 0, \"upper\": 1}".getBytes(StandardCharsets.UTF_8));
        }
        Potential uniform = Polytope.read(packed).prepare(1).uniform();
        assertThat(uniform.names()).containsExactly("x_A1", "a_b");
        assertThat(uniform.labels()).containsExactly("=A1", "a,b");
    }

    @Test
    void notesMayBeDeepAndFullOfEscapes() throws IOException {
        String notes = "<notes>" + "<p>".repeat(200) + "&lt;b&gt;".repeat(60_000) + "</p>".repeat(200) + "</notes>";
        assertThat(read("m.xml", FBC_2.replace("<model>", "<model>" + notes)).names())
                .hasSize(4);
    }

    @Test
    void singleValuesAreReadAsRWritesThemInListsOrNot() throws IOException {
        for (String parts : List.of("'b': [1], 'lower': [0], 'upper': ['Inf']", "'b': 1, 'lower': 0")) {
            Polytope triangle = read("r.json", "{'A': [[1, 2]], " + parts + "}");
            assertThat(triangle.lower).containsExactly(0, 0);
            assertThat(triangle.upper).containsOnly(Double.POSITIVE_INFINITY);
            assertThat(triangle.rows).extracting(Row::upper).containsExactly(1.0);
        }
    }

    @Test
    void noEntityIsResolved() throws IOException {
        Path secret = Files.writeString(folder.resolve("secret"), "hidden");
        String hostile =
                "<!DOCTYPE sbml [<!ENTITY x SYSTEM '" + secret.toUri() + "'>]>" + FBC_2.replace("stuck", "&x;");
        assertThatThrownBy(() -> read("m.xml", hostile))
                .hasMessageContaining("DOCTYPE")
                .hasMessageNotContaining("hidden");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            two.xml    | </sbml>              |                        | not well-formed
            two.xml    | id="ten" value="1e1" | id="ten"               | line 5: the bound "ten"
            two.xml    | species="out"        | species="lost"         | "lost" is not declared
            two.xml    | stoichiometry="2"    | stoichiometry="two"    | line 6: the stoichiometry "two"
            two.xml    | id="stuck"           | id="in"                | two reactions
            two.xml    | </model>             | <submodel/></model>    | submodel is not read
            two.xml    | </model>             | <initialAssignment symbol="ten"/></model> | plain value
            cobra.json | "upper_bound": 10}   | "upper": 10}           | reactions[0].upper_bound
            plain.json | "a_eq"               | "Aeq"                  | Aeq is not a part
            plain.json | [[0, 0, 0, 1]]       | [[0, 0, 1]]            | row 1 of A has 3 numbers, for 4 variables
            plain.json | "b": [0]             | "b": [0, 1]            | b has 2 numbers
            plain.json | "b": [0]             | "b": [NaN]             | not finite
            plain.json | "stuck"              | "in"                   | two variables
            cdd.ine    | H-rep                | V-rep                  | lists vertices
            cdd.ine    | 6 5                  | 7 5                    | 30 numbers
            cdd.ine    | 10 -1                | ten -1                 | line 8: "ten" is not a number
            cdd.ine    | -1/2                 | -1/0                   | not finite
            cdd.ine    | 2 1 6                | 2 1 9                  | not the number of a row
            cdd.ine    | end                  |                        | no line "end"
            """)
    void aMistakeIsNamed(String name, String right, String wrong, String message) {
        assertThatThrownBy(() -> read(name, FILES.get(name).replace(right, wrong == null ? "" : wrong)))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll(name, message);
    }
}
