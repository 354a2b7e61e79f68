package dev.ergode.search;

import dev.ergode.flow.Flow;
import dev.ergode.numerics.RandomStream;
import dev.ergode.numerics.Statistics;
import dev.ergode.space.Cube;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The points that one suggestion chooses among: around a centre, half in its region and half in the flow's latent space. */
final class Proposals {
    private static final Flow.Fitter PUBLISHED_FLOW = new Flow.Fitter(5, 1, 5, 1e-6, 0);
    static final Flow.Fitter QUICK_FLOW = new Flow.Fitter(1, 1, 2, 1e-6, 0);

    private static final double FIRST_WEIGHT = 10;
    private static final double LAST_WEIGHT = 1000;
    private static final int PLAIN_PER_AXIS = 30;
    private static final int PER_AXIS = 8;
    private static final double PLAIN_STEP = 0.5;
    private static final double PLAIN_LATENT_STEP = 3;
    private static final int DESCENT_EVALUATIONS = 30;
    private static final double DESCENT_TOLERANCE = 1e-3;

    final Result centre;
    /** The value to improve on, on the surrogate's scale. */
    final double best;

    final Region region;
    /** DLO's cost: the annealed surrogate, plus the log density of the points tried. */
    final Cost langevin;
    /** Each may be evaluated. There are none if the centre's surroundings are exhausted. */
    final double[][] pool;

    private final Cube cube;
    private final Predicate<double[]> wanted;

    /** @param progress through the budget, from 0 to 1 */
    Proposals(
            Cube cube,
            Settings settings,
            History history,
            Landscape landscape,
            Result leader,
            double radius,
            double progress,
            RandomStream random) {
        this.cube = cube;
        wanted = settings.noisy() ? _ -> true : history.untried();
        double weight =
                FIRST_WEIGHT * Math.pow(LAST_WEIGHT / FIRST_WEIGHT, settings.uses(Part.ANNEALING) ? progress : 1);
        double[][] tried = landscape.fitted.stream().map(Result::position).toArray(double[][]::new);
        Density density = new Density(
                cube, landscape.fitted, history.pending(), settings.plain() ? PUBLISHED_FLOW : QUICK_FLOW, random);
        Cost annealed = landscape.cost(Links.bound(weight, 0), false);
        langevin = settings.uses(Part.DENSITY) ? annealed.plus(density) : annealed;
        boolean byDensity = settings.plain() && settings.uses(Part.DENSITY);
        int at = settings.plain() || settings.noisy()
                ? landscape.lowestEstimate(weight, byDensity ? density.at(tried) : new double[tried.length])
                : Math.max(0, landscape.fitted.indexOf(leader));
        centre = landscape.fitted.get(at);
        double[] values = settings.noisy() ? landscape.surrogate.fitted() : landscape.surrogate.targets();
        best = Math.min(values[at], landscape.lowestPending());
        double[] lengths = landscape.surrogate.lengths();
        if (settings.plain()) {
            Arrays.fill(lengths, 1);
        }
        double reach = settings.uses(Part.LOCAL_PROPOSALS) ? radius : 1;
        region = new Region(cube, cube.snap(centre.position().clone()), reach, lengths);
        pool = usable(draw(settings, density, reach, random));
    }

    /** Outside the plain loop, steps come in many sizes, since the best one changes faster than the radius does. */
    private List<double[]> draw(Settings settings, Density density, double reach, RandomStream random) {
        int d = cube.dimension();
        boolean plain = settings.plain();
        double[] latentSteps =
                new double[plain ? Math.min(PLAIN_PER_AXIS * d, 2500) : Math.min(PER_AXIS * d + 20, 200)];
        List<double[]> drawn = new ArrayList<>();
        for (int i = 0; i < latentSteps.length; i++) {
            drawn.add(
                    settings.uses(Part.LOCAL_PROPOSALS)
                            ? region.step(plain ? PLAIN_STEP : 0.6 * Math.pow(0.03, random.uniform()), random)
                            : cube.inequalities().draw(random));
            latentSteps[i] = reach * Math.sqrt(d) * (plain ? PLAIN_LATENT_STEP : 2 * Math.pow(0.1, random.uniform()));
        }
        if (settings.uses(Part.LATENT_PROPOSALS)) {
            drawn.addAll(Arrays.asList(density.around(region.centre, latentSteps, random)));
        }
        if (!plain) {
            drawn.forEach(region::confine);
        }
        return drawn;
    }

    /** The cheapest of the points, after a descent from it. */
    double[] refined(Cost cost, double[][] points) {
        double[] start = points[Statistics.indexOfLeast(cost.at(points))];
        return cheapest(cost, List.of(start, descend(cost, start))).orElse(start);
    }

    double[] descend(Cost cost, double[] start) {
        return region.descend(cost, start, DESCENT_EVALUATIONS, DESCENT_TOLERANCE);
    }

    Optional<double[]> cheapest(Cost cost, List<double[]> positions) {
        double[][] points = usable(positions);
        return points.length == 0 ? Optional.empty() : Optional.of(points[Statistics.indexOfLeast(cost.at(points))]);
    }

    /** The positions reflected into the cube, snapped and made to obey the constraints; without those that were tried. */
    double[][] usable(List<double[]> positions) {
        List<double[]> usable = new ArrayList<>();
        for (double[] position : positions) {
            double[] inside = new double[position.length];
            Arrays.setAll(inside, i -> position[i] > 1 ? 2 - position[i] : Math.abs(position[i]));
            if (Arrays.stream(inside).allMatch(Double::isFinite)) {
                cube.inequalities().project(cube.snap(inside)).filter(wanted).ifPresent(usable::add);
            }
        }
        return usable.toArray(double[][]::new);
    }
}
