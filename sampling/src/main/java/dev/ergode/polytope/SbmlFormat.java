package dev.ergode.polytope;

import dev.ergode.model.InputException;
import dev.ergode.model.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/**
 * The flux polytope of an SBML model. Bounds come from any version of the package fbc, or from the kinetic laws of older COBRA
 * files. What would change the polytope and is not read, is refused.
 */
final class SbmlFormat extends DefaultHandler {
    private static final int MAX_DEPTH = 1000;
    /** The JDK's own would stop at a depth of 100, and at 100,000 escaped characters, which notes are full of. */
    private static final List<String> LIFTED_LIMITS =
            List.of("jdk.xml.maxElementDepth", "jdk.xml.maxGeneralEntitySizeLimit", "jdk.xml.totalEntitySizeLimit");

    private static final Set<String> REMARKS = Set.of("annotation", "notes");
    private static final Set<String> REFUSED =
            Set.of("stoichiometryMath", "submodel", "userDefinedConstraint", "modelDefinition");

    private static final class Reaction {
        final Map<String, Double> amounts = new LinkedHashMap<>();
        final int line;
        double lower = Double.NEGATIVE_INFINITY;
        double upper = Double.POSITIVE_INFINITY;
        boolean reversible = true;

        @Nullable
        String lowerName;

        @Nullable
        String upperName;

        Reaction(int line) {
            this.line = line;
        }
    }

    private record FluxBound(String reaction, String operation, double value, int line) {}

    private final String source;
    private final Map<String, Reaction> reactions = new LinkedHashMap<>();
    private final Map<String, Double> parameters = new HashMap<>();
    private final Map<String, Boolean> balanced = new HashMap<>();
    private final List<FluxBound> fluxBounds = new ArrayList<>();
    private final Set<String> computed = new HashSet<>();
    private final Map<String, Integer> referenceLines = new HashMap<>();
    private @Nullable Locator locator;
    private @Nullable Reaction reaction;
    private double sign;
    private int depth;
    private int remarkDepth = Integer.MAX_VALUE;

    private SbmlFormat(String source) {
        this.source = source;
    }

    static Polytope read(byte[] content, String source) {
        SbmlFormat model = new SbmlFormat(source);
        try {
            SAXParserFactory factory = SAXParserFactory.newDefaultNSInstance();
            // SBML has no document type, and without one no entity can be declared.
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            SAXParser parser = factory.newSAXParser();
            for (String limit : LIFTED_LIMITS) {
                parser.setProperty(limit, "0");
            }
            parser.parse(new ByteArrayInputStream(content), model);
        } catch (SAXParseException e) {
            String cause = String.valueOf(e.getMessage());
            throw model.error(
                    e.getLineNumber(),
                    cause.contains("disallow-doctype-decl")
                            ? "a DOCTYPE is not read, since its entities could name other files; delete it"
                            : "it is not well-formed XML: " + cause);
        } catch (SAXException | IOException | ParserConfigurationException e) {
            throw new InputException(source + " is not readable XML: " + e.getMessage(), e);
        }
        return model.polytope();
    }

    @Override
    public void setDocumentLocator(Locator given) {
        locator = given;
    }

    @Override
    public void startElement(String namespace, String name, String qualified, Attributes attributes) {
        if (++depth > MAX_DEPTH || (depth == 1 && !name.equals("sbml"))) {
            throw error(
                    line(),
                    depth == 1
                            ? "it is XML, but not SBML"
                            : "it nests more than " + MAX_DEPTH + " elements deep, which is the limit");
        }
        remarkDepth = REMARKS.contains(name) ? Math.min(remarkDepth, depth) : remarkDepth;
        if (depth >= remarkDepth) {
            return;
        }
        if (REFUSED.contains(name)) {
            throw error(line(), "a " + name + " is not read; save the model without it");
        }
        if (reaction != null) {
            addPart(reaction, name, attributes);
            return;
        }
        switch (name) {
            case "species" -> balanced.put(text(attributes, "id"), !isSet(attributes, "boundaryCondition", false));
            case "parameter" -> parameters.put(text(attributes, "id"), number(attributes, "value", Double.NaN));
            case "initialAssignment" -> computed.add(text(attributes, "symbol"));
            case "assignmentRule", "rateRule" -> computed.add(text(attributes, "variable"));
            case "fluxBound" ->
                fluxBounds.add(new FluxBound(
                        text(attributes, "reaction"),
                        text(attributes, "operation"),
                        number(attributes, "value", Double.NaN),
                        line()));
            case "reaction" -> reaction = beginReaction(attributes);
            default -> {}
        }
    }

    @Override
    public void endElement(String namespace, String name, String qualified) {
        reaction = depth < remarkDepth && name.equals("reaction") ? null : reaction;
        remarkDepth = depth-- == remarkDepth ? Integer.MAX_VALUE : remarkDepth;
    }

    private Reaction beginReaction(Attributes attributes) {
        Reaction begun = new Reaction(line());
        begun.reversible = isSet(attributes, "reversible", true);
        begun.lowerName = find(attributes, "lowerFluxBound");
        begun.upperName = find(attributes, "upperFluxBound");
        if (reactions.put(text(attributes, "id"), begun) != null) {
            throw error(line(), "two reactions are called " + Words.quote(text(attributes, "id")));
        }
        return begun;
    }

    private void addPart(Reaction whole, String name, Attributes attributes) {
        switch (name) {
            case "listOfReactants" -> sign = -1;
            case "listOfProducts" -> sign = 1;
            case "speciesReference" -> {
                whole.amounts.merge(
                        text(attributes, "species"), sign * number(attributes, "stoichiometry", 1), Double::sum);
                referenceLines.put(String.valueOf(find(attributes, "id")), line());
            }
            case "parameter", "localParameter" -> {
                String id = text(attributes, "id");
                whole.lower = id.equals("LOWER_BOUND") ? number(attributes, "value", Double.NaN) : whole.lower;
                whole.upper = id.equals("UPPER_BOUND") ? number(attributes, "value", Double.NaN) : whole.upper;
            }
            default -> {}
        }
    }

    private Polytope polytope() {
        computed.stream().filter(referenceLines::containsKey).findAny().ifPresent(id -> {
            throw error(referenceLines.getOrDefault(id, 0), "a stoichiometry that a formula sets is not read");
        });
        fluxBounds.forEach(this::apply);
        Network network = new Network(source);
        reactions.forEach((id, each) -> {
            double lower = each.lowerName == null ? each.lower : parameter(each.lowerName, each.line);
            double upper = each.upperName == null ? each.upper : parameter(each.upperName, each.line);
            for (String species : each.amounts.keySet()) {
                if (!balanced.containsKey(species)) {
                    throw error(each.line, "the species " + Words.quote(species) + " is not declared");
                }
            }
            each.amounts.keySet().removeIf(species -> !balanced.getOrDefault(species, true));
            network.add(id, each.amounts, lower == Double.NEGATIVE_INFINITY && !each.reversible ? 0 : lower, upper);
        });
        return network.polytope();
    }

    private void apply(FluxBound bound) {
        Reaction limited = reactions.get(bound.reaction);
        if (limited == null || !bound.operation.matches("(less|greater)(Equal)?|equal")) {
            throw error(bound.line, "the flux bound has an unknown reaction or operation");
        }
        limited.lower = bound.operation.startsWith("less") ? limited.lower : Math.max(limited.lower, bound.value);
        limited.upper = bound.operation.startsWith("greater") ? limited.upper : Math.min(limited.upper, bound.value);
    }

    private double parameter(String id, int line) {
        double value = parameters.getOrDefault(id, Double.NaN);
        if (Double.isNaN(value) || computed.contains(id)) {
            throw error(line, "the bound " + Words.quote(id) + " is not a parameter with a plain value");
        }
        return value;
    }

    /** By its local name, since each version of fbc has its own namespace. */
    private static @Nullable String find(Attributes attributes, String name) {
        for (int i = 0; i < attributes.getLength(); i++) {
            if (attributes.getLocalName(i).equals(name)) {
                return attributes.getValue(i).strip();
            }
        }
        return null;
    }

    private String text(Attributes attributes, String name) {
        String text = find(attributes, name);
        if (text == null) {
            throw error(line(), "the attribute " + name + " is missing");
        }
        return text;
    }

    private static boolean isSet(Attributes attributes, String name, boolean absent) {
        String text = find(attributes, name);
        return text == null ? absent : text.equalsIgnoreCase("true") || text.equals("1");
    }

    private double number(Attributes attributes, String name, double absent) {
        String text = find(attributes, name);
        try {
            return text == null ? absent : Double.parseDouble(text.replaceFirst("(?i)inf$", "Infinity"));
        } catch (NumberFormatException e) {
            throw error(line(), "the " + name + " " + Words.quote(String.valueOf(text)) + " is not a number");
        }
    }

    private int line() {
        return locator == null ? 0 : locator.getLineNumber();
    }

    private InputException error(int line, String cause) {
        return new InputException(source + ", line " + line + ": " + cause);
    }
}
