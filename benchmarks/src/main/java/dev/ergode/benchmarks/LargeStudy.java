package dev.ergode.benchmarks;

import dev.ergode.numerics.RandomStream;
import dev.ergode.space.Cube;
import dev.ergode.space.Point;
import dev.ergode.space.Space;
import dev.ergode.study.Observation;
import dev.ergode.study.Study;
import dev.ergode.study.Trial;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** Times ask in a stored study of many trials. */
final class LargeStudy {
    private static final int BATCH = 1000;
    private static final int ASKS = 30;

    private LargeStudy() {}

    /** The arguments are a fresh folder, the trials in thousands, and the dimension. */
    static void main(String[] arguments) {
        Path folder = Path.of(arguments[0]);
        fill(folder, Integer.parseInt(arguments[1]), Space.box(Integer.parseInt(arguments[2]), -5, 5));
        long began = System.nanoTime();
        Study study = Study.open(folder);
        IO.println("open: " + (System.nanoTime() - began) / 1_000_000 + " ms");
        long[] millis = new long[ASKS];
        for (int i = 0; i < ASKS; i++) {
            began = System.nanoTime();
            Trial trial = study.ask().orElseThrow();
            millis[i] = (System.nanoTime() - began) / 1_000_000;
            study.tell(trial.number(), value(trial.point()));
        }
        IO.println("each ask, in ms: " + Arrays.toString(millis));
    }

    private static void fill(Path folder, int thousands, Space space) {
        Cube cube = new Cube(space);
        RandomStream random = RandomStream.of(1);
        try (Study study = Study.minimize(space).seed(1).output(folder).start()) {
            for (int i = 0; i < thousands; i++) {
                study.add(Stream.generate(() -> cube.point(cube.inequalities().draw(random)))
                        .limit(BATCH)
                        .map(point -> new Observation(point, value(point)))
                        .toList());
            }
        }
    }

    private static double value(Point point) {
        return Arrays.stream(point.toArray())
                .map(x -> Math.log1p((x - 1) * (x - 1)))
                .sum();
    }
}
