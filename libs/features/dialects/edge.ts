import { Module, type DynamicModule, type Type } from '@nestjs/common';
import { RenderModule } from '#delivery/edge';
import { TenantsModule } from '#tenants';
import { AccountModule } from './account/account.module.js';
import { ResourceRepository } from './api/resources/resource.repository.js';
import { CloudinaryUrls } from './serve/cloudinary-urls.js';
import { DialectDelivery } from './serve/dialect-delivery.js';
import { DialectsController } from './serve/dialects.controller.js';
import { ImgixUrls } from './serve/imgix-urls.js';
import { ImgproxyUrls } from './serve/imgproxy-urls.js';
import { Translator } from './serve/translator.js';
import { UploadRenders } from './serve/upload-renders.js';

@Module({
  imports: [AccountModule, RenderModule, TenantsModule],
  controllers: [DialectsController],
  providers: [CloudinaryUrls, DialectDelivery, ImgixUrls, ImgproxyUrls, ResourceRepository, Translator, UploadRenders],
})
export class DialectsEdgeModule {
  /** `edge` is the program's `EdgeModule`, and `sources` exports a `SourceDelivery`. */
  static over(edge: DynamicModule, sources: Type): DynamicModule {
    return { module: DialectsEdgeModule, imports: [edge, sources] };
  }
}
