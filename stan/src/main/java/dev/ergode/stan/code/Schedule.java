package dev.ergode.stan.code;

import static dev.ergode.stan.graph.Graph.isNode;

import dev.ergode.stan.code.Fusion.Group;
import dev.ergode.stan.graph.Graph;
import dev.ergode.stan.graph.Op;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;

/**
 * Orders statements into batches, each of one group and with no statement that needs another of it. The next batch is
 * all that is ready of the group on the longest remaining path. So work that can wait, such as what follows a
 * recurrence, piles up into one long batch.
 */
final class Schedule {
    private final Fusion statements;
    private final int[] waitsFor;
    private final int[] heights;
    private final int[] firstUser;
    private final int[] users;
    /** The height of a ready statement in the high half, and the statement in the low. */
    private final PriorityQueue<Long> urgent = new PriorityQueue<>(Comparator.reverseOrder());

    Schedule(Fusion statements) {
        this.statements = statements;
        int size = statements.graph.size();
        waitsFor = new int[size];
        heights = new int[size];
        firstUser = new int[size + 1];
        int[] all = statements.all.toArray();
        for (int s = all.length - 1; s >= 0; s--) {
            for (int i = statements.leaves(all[s]) - 1; i >= 0; i--) {
                int source = source(all[s], i);
                if (source >= 0) {
                    waitsFor[all[s]]++;
                    firstUser[source]++;
                    heights[source] = Math.max(heights[source], heights[all[s]] + 1);
                }
            }
        }
        for (int node = 1; node <= size; node++) {
            firstUser[node] += firstUser[node - 1];
        }
        users = new int[firstUser[size]];
        for (int statement : all) {
            for (int i = statements.leaves(statement) - 1; i >= 0; i--) {
                int source = source(statement, i);
                if (source >= 0) {
                    users[--firstUser[source]] = statement;
                }
            }
            if (waitsFor[statement] == 0) {
                release(statement);
            }
        }
    }

    /** The statement that stores a leaf, or −1 for a constant or an input. */
    private int source(int statement, int index) {
        double leaf = statements.leaf(statement, index);
        if (!isNode(leaf)) {
            return -1;
        }
        int node = Graph.id(leaf);
        Op op = statements.graph.op(node);
        return op == Op.INPUT ? -1 : op == Op.OUTPUT ? node - 1 - statements.graph.detail(node) : node;
    }

    private void release(int statement) {
        Group group = statements.groupOf(statement);
        group.ready.add(statement);
        if (heights[statement] > group.urgency) {
            group.urgency = heights[statement];
            urgent.add((long) heights[statement] << 32 | (Integer.MAX_VALUE - statement));
        }
    }

    /** The next batch in the order of the program, or an empty one at the end. */
    int[] next() {
        while (!urgent.isEmpty()) {
            int first = Integer.MAX_VALUE - urgent.remove().intValue();
            if (waitsFor[first] == 0) {
                return take(statements.groupOf(first));
            }
        }
        return new int[0];
    }

    private int[] take(Group group) {
        int[] batch = group.ready.toArray();
        Arrays.sort(batch);
        group.ready.clear();
        group.urgency = -1;
        for (int statement : batch) {
            waitsFor[statement] = -1;
            for (int at = firstUser[statement]; at < firstUser[statement + 1]; at++) {
                if (--waitsFor[users[at]] == 0) {
                    release(users[at]);
                }
            }
        }
        return batch;
    }
}
