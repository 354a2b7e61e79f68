package dev.ergode.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ergode.space.Cube;
import dev.ergode.space.Point;
import dev.ergode.space.SpaceFile;
import dev.ergode.store.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lets the Python peers run the tuning problems: prints them on one line, then answers each point with its regret. */
final class ProblemServer {
    private ProblemServer() {}

    static void main() {
        List<Problem> problems = Problems.all();
        IO.println(Json.line(
                Map.of("problems", problems.stream().map(ProblemServer::fields).toList())));
        for (String line = IO.readln(); line != null; line = IO.readln()) {
            Json request = Json.parse(line.getBytes(UTF_8), "the request");
            Map<String, Object> values = new LinkedHashMap<>();
            request.get("point").fields().forEach((name, value) -> values.put(name, value.scalar()));
            Problem problem = problems.get(request.get("problem").integer());
            IO.println(problem.regret().applyAsDouble(new Cube(problem.space()).typed(new Point(values))));
        }
    }

    private static Map<String, Object> fields(Problem problem) {
        Map<String, Object> fields = SpaceFile.toJson(problem.space());
        fields.put("name", problem.name());
        fields.put("budget", problem.budget());
        fields.put("noise", problem.noise());
        fields.put("floor", problem.floor());
        return fields;
    }
}
