package dev.ergode.sampling;

import dev.ergode.model.Batch;
import dev.ergode.model.Point;
import dev.ergode.model.Potential;
import dev.ergode.numerics.Team;
import java.util.concurrent.CancellationException;
import java.util.function.IntConsumer;

/** Chains that advance together, a gradient each in turn, so that one call of the potential serves them all. */
final class Crew {
    private final Team team;
    private final Batch batch;
    private final StopSignal stop;
    private final Chain[] chains;
    private final Point[] points;
    private final IntConsumer tellAndAsk = this::tellAndAsk;
    private int size;
    private int target;

    Crew(Potential potential, Team team, StopSignal stop, int capacity) {
        this.team = team;
        this.batch = potential.batch(team);
        this.stop = stop;
        this.chains = new Chain[capacity];
        this.points = new Point[capacity];
    }

    Batch batch() {
        return batch;
    }

    void clear() {
        size = 0;
    }

    void add(Chain chain) {
        chains[size++] = chain;
    }

    /** Advances the chains until each has the target of draws, the deadline has passed, or the run must stop. */
    void advance(int target, long deadline) {
        this.target = target;
        for (int i = 0; i < size; i++) {
            if (!chains[i].isStarted() && !start(chains[i])) {
                return;
            }
            points[i] = chains[i].ask();
        }
        long now = stop.elapsed();
        while (size > 0 && !stop.isRaised(now)) {
            now = round(now);
            if (now >= deadline) {
                return;
            }
        }
    }

    private long round(long began) {
        batch.evaluate(points, size);
        team.forEach(size, tellAndAsk);
        long now = stop.elapsed();
        long share = (now - began) / size;
        for (int i = size - 1; i >= 0; i--) {
            chains[i].addTime(share);
            if (chains[i].draws() >= target) {
                size--;
                chains[i] = chains[size];
                points[i] = points[size];
            }
        }
        return now;
    }

    private void tellAndAsk(int i) {
        Chain chain = chains[i];
        chain.tell();
        if (chain.draws() < target) {
            points[i] = chain.ask();
        }
    }

    /** Returns false if the run had to stop first. */
    private boolean start(Chain chain) {
        try {
            chain.start((wanted, count) -> {
                long began = stop.elapsed();
                if (stop.isRaised(began)) {
                    throw new Stopped();
                }
                batch.evaluate(wanted, count);
                chain.addTime(stop.elapsed() - began);
            });
            return true;
        } catch (Stopped e) {
            return false;
        }
    }

    private static final class Stopped extends CancellationException {
        private static final long serialVersionUID = 1;
    }
}
