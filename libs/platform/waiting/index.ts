export { FairQueue, turnedAway } from './fair-queue.js';
export { Lanes } from './lanes.js';
export { endUserParty, keyOf, visitorOf, type Party } from './party.js';
export { PartyQuota } from './party-quota.js';
export { requester, shareWork, TurnedAway } from './requester.js';
export { byTurn, hold, spareFor, type Contender, type Standing } from './turn-order.js';
