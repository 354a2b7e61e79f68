package dev.ergode.numerics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.Phaser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TeamTest {
    @Test
    void everyTaskRunsOnceAndItsWritesAreSeen() {
        int[] runs = new int[7];
        try (Team team = new Team(4)) {
            for (int round = 0; round < 20_000; round++) {
                team.forEach(runs.length, i -> runs[i]++);
            }
        }
        assertThat(runs).containsOnly(20_000);
    }

    @Test
    void sleepingHelpersAreWoken() throws InterruptedException {
        Phaser allAtOnce = new Phaser(3);
        try (Team team = new Team(3)) {
            Thread.sleep(200);
            team.forEach(3, _ -> allAtOnce.arriveAndAwaitAdvance());
        }
        assertThat(allAtOnce.getPhase()).isOne();
    }

    @Test
    void aFailureReachesTheCallerAndTheTeamGoesOn() {
        IllegalStateException failure = new IllegalStateException();
        try (Team team = new Team(2)) {
            assertThatThrownBy(() -> team.forEach(4, _ -> {
                        throw failure;
                    }))
                    .isSameAs(failure);
            int[] runs = new int[4];
            team.forEach(4, i -> runs[i]++);
            assertThat(runs).containsOnly(1);
        }
    }
}
