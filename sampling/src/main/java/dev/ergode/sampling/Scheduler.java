package dev.ergode.sampling;

import dev.ergode.model.Batch;
import dev.ergode.model.Potential;
import dev.ergode.numerics.Team;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Decides which thread advances which chain, a slice of time at once. Between slices nothing runs, so the caller may
 * look at any chain.
 *
 * <p>If the potential can split its data among the threads, all chains form one crew, and the data is read once for all
 * of them. Otherwise each thread has a crew of its own.
 */
final class Scheduler implements AutoCloseable {
    private static final long SLICE_NANOS = 100_000_000;

    private final List<Chain> chains;
    private final StopSignal stop;
    private final Team team;
    private final List<Crew> crews = new ArrayList<>();

    Scheduler(Potential potential, List<Chain> chains, int threads, StopSignal stop) {
        this.chains = chains;
        this.stop = stop;
        int byChains = Math.min(threads, chains.size());
        int byData = Math.min(threads, potential.parallelism());
        boolean together = byData >= byChains;
        team = new Team(together ? byData : byChains);
        for (int i = 0; i < (together ? 1 : byChains); i++) {
            crews.add(new Crew(potential, together ? team : Team.ALONE, stop, chains.size()));
        }
    }

    /** The threads, for use between slices. */
    Team team() {
        return team;
    }

    /** An evaluator for use between slices. */
    Batch batch() {
        return crews.getFirst().batch();
    }

    /** Runs one slice and writes its draws, or returns false if every chain already has the target of draws. */
    boolean advance(int target) {
        List<Chain> waiting = new ArrayList<>(chains);
        waiting.removeIf(chain -> chain.draws() >= target);
        if (waiting.isEmpty()) {
            return false;
        }
        // Where crews differ in size, the chains furthest ahead share a thread, and the others catch up.
        waiting.sort(Comparator.comparingLong(Chain::transitions));
        int busy = Math.min(crews.size(), waiting.size());
        crews.forEach(Crew::clear);
        for (int i = 0; i < waiting.size(); i++) {
            crews.get(((i + 1) * busy - 1) / waiting.size()).add(waiting.get(i));
        }
        long deadline = stop.elapsed() + SLICE_NANOS;
        team.forEach(busy, crew -> crews.get(crew).advance(target, deadline));
        team.forEach(waiting.size(), chain -> waiting.get(chain).recorder.flush());
        return true;
    }

    @Override
    public void close() {
        team.close();
    }
}
