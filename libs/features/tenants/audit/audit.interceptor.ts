import type { FastifyRequest } from 'fastify';
import { Injectable, type CallHandler, type ExecutionContext, type NestInterceptor } from '@nestjs/common';
import { concatMap, type Observable } from 'rxjs';
import { ruleFor } from '../access/policy.js';
import { callerOf } from '../caller.js';
import { AuditLog } from './audit-log.js';

/** Records a change that the policy names, once it has been made and before it is answered. */
@Injectable()
export class AuditInterceptor implements NestInterceptor {
  constructor(private readonly audit: AuditLog) {}

  intercept(context: ExecutionContext, next: CallHandler<{ id?: string | number } | undefined>): Observable<unknown> {
    const request = context.switchToHttp().getRequest<FastifyRequest<{ Params: { faceId?: string } }>>();
    const action = ruleFor(request.method, request.routeOptions.url)?.audit;
    const caller = callerOf(request);
    if (!action || !caller) return next.handle();
    return next.handle().pipe(
      concatMap(async (answer) => {
        await this.audit.record(caller, action, request.params.faceId ?? answer?.id?.toString());
        return answer;
      }),
    );
  }
}
