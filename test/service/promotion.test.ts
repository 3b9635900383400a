/** A promotion of the user's own makes another learner, and every view says whose it is. */
import { expect, test } from 'vitest';
import { analyse, json } from '../support/service';

const PATER = 'examples/pater.tableau';

// Pater (2008) shows that the GLA diverges here. A promotion below 1/2 is under Magri's (2012) calibration threshold.
test('what is proved of the GLA is not said of it under another promotion', async () => {
  expect(await json('explain', PATER, { learner: 'gla' })).toMatchObject({ reachable: false });
  expect(await json('explain', PATER, { learner: 'gla', promotion: '0.3' })).toMatchObject({
    reachable: true,
    certificate: null,
  });
});

test('the second learner keeps its own promotion', async () => {
  const options = { learner: 'gla', versus: 'calibrated', promotion: '0.3' };
  const { settings, versus } = await json('learn', PATER, options);
  expect(settings.promotion).toBe('0.3');
  expect(versus).toEqual(await json('learn', PATER, { learner: 'calibrated' }));
  expect((await analyse('learn', PATER, options)).title).toBe(
    'Gradual Learning Algorithm with promotion 0.3 and Calibrated promotion',
  );
});

test('a promotion goes to the second learner if the first takes none', async () =>
  expect(
    (await json('learn', PATER, { learner: 'cd', versus: 'gla', promotion: '0.3' })).versus.settings
      .promotion,
  ).toBe('0.3'));
