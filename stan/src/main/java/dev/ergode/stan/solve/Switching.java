package dev.ergode.stan.solve;

import org.jspecify.annotations.Nullable;

/** Steps through an ODE with an explicit method, and goes on with an implicit one if it turns out stiff. */
final class Switching implements Stepper {
    private final Sensitivities system;
    private final Tolerances tolerances;
    private final DormandPrince explicit;
    private @Nullable Radau implicit;

    Switching(Sensitivities system, Tolerances tolerances) {
        this.system = system;
        this.tolerances = tolerances;
        explicit = new DormandPrince(system, tolerances);
    }

    @Override
    public int stateSize() {
        return system.size;
    }

    @Override
    public void begin(double[] operands, double[] state) {
        system.fix(operands);
        explicit.begin(operands[0], state);
    }

    @Override
    public double attempt(double time, double[] state, double step, double[] next) {
        if (!explicit.isStiff()) {
            return explicit.attempt(time, state, step, next);
        }
        implicit = implicit == null ? new Radau(system, tolerances) : implicit;
        return implicit.attempt(time, state, step, next);
    }

    @Override
    public int errorOrder() {
        return explicit.isStiff() ? 4 : 5;
    }

    @Override
    public void rates(double time, double[] state, double[] rates) {
        system.evaluate(time, state, rates);
    }
}
